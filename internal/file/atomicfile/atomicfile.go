// Package atomicfile writes a file so that a reader, or a crash, finds the old one or the whole new one.
package atomicfile

import (
	"bufio"
	"cmp"
	"crypto/rand"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// Write replaces a file with what a function writes. If that fails, the file is as it was.
func Write(path string, write func(io.Writer) error) error { return replace(path, 0o666, write) }

// WritePrivate is [Write] for a file that only its owner may read.
func WritePrivate(path string, write func(io.Writer) error) error { return replace(path, 0o600, write) }

func replace(path string, mode fs.FileMode, write func(io.Writer) error) error {
	target := path
	if linked, err := filepath.EvalSymlinks(path); err == nil {
		target = linked
	}
	if info, err := os.Stat(path); err == nil {
		if !info.Mode().IsRegular() { // A rename would remove a device or a pipe.
			return &fs.PathError{Op: "write", Path: path, Err: errors.New("not a regular file")}
		}
		mode &= info.Mode().Perm()
	}
	draft, err := os.OpenFile(filepath.Join(filepath.Dir(target), ".kubetick-"+rand.Text()), os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return &fs.PathError{Op: "write", Path: path, Err: errors.Unwrap(err)}
	}
	buffer := bufio.NewWriter(draft)
	if err = cmp.Or(write(buffer), buffer.Flush(), draft.Sync(), draft.Close()); err == nil {
		err = os.Rename(draft.Name(), target)
	}
	if err != nil {
		return errors.Join(err, os.Remove(draft.Name()))
	}
	return nil
}
