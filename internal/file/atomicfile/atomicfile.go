// Package atomicfile writes kubetick's outputs. A reader, or a crash, finds the old file or the whole
// new one, and nothing is replaced but an empty file or an earlier output of the same kind.
package atomicfile

import (
	"bufio"
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// A Kind is one kind of output.
type Kind struct {
	// Name is as in "saved cluster".
	Name string
	Mode fs.FileMode
	// Recognizes reports whether a file is of this kind, by reading as much as it needs.
	Recognizes func(io.Reader) bool
}

// Check returns the error that writing would, short of a full disk, so that it need not come after a long run.
func (k Kind) Check(path string) error {
	draft, _, err := k.begin(path)
	if err != nil {
		return err
	}
	return errors.Join(draft.Close(), os.Remove(draft.Name()))
}

// Write replaces a file with what a function writes. If that fails, the file is as it was.
// If the context ends, the draft is removed at once, even while the function goes on.
func (k Kind) Write(ctx context.Context, path string, write func(io.Writer) error) error {
	return k.publish(ctx, path, write, os.Rename)
}

// Create is [Kind.Write] that fails with [fs.ErrExist] if anything is there. Of two that race, one fails.
func (k Kind) Create(ctx context.Context, path string, write func(io.Writer) error) error {
	return k.publish(ctx, path, write, os.Link)
}

func (k Kind) publish(ctx context.Context, path string, write func(io.Writer) error, place func(draft, target string) error) error {
	draft, target, err := k.begin(path)
	if err != nil {
		return err
	}
	discard := func() { _ = os.Remove(draft.Name()) } // It is gone if it was renamed.
	defer discard()
	defer context.AfterFunc(ctx, discard)()
	buffer := bufio.NewWriter(draft)
	if err := cmp.Or(write(buffer), buffer.Flush(), draft.Sync(), draft.Close(), ctx.Err()); err != nil {
		return err
	}
	return place(draft.Name(), target)
}

// begin opens a draft beside the file that a path leads to.
func (k Kind) begin(path string) (draft *os.File, target string, err error) {
	mode, err := k.modeFor(path)
	if err == nil {
		target, err = resolve(path)
	}
	if err == nil {
		draft, err = os.OpenFile(filepath.Join(filepath.Dir(target), ".kubetick-"+rand.Text()), os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	}
	if failed := (*fs.PathError)(nil); errors.As(err, &failed) { // It may name the draft.
		err = &fs.PathError{Op: "write", Path: path, Err: failed.Err}
	}
	return draft, target, err
}

// modeFor refuses a file that must not be replaced. The mode is no wider than that of one that may.
func (k Kind) modeFor(path string) (fs.FileMode, error) {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return k.Mode, nil
	case err != nil:
		return 0, err
	case !info.Mode().IsRegular(): // A rename would remove a device or a pipe.
		return 0, &fs.PathError{Path: path, Err: errors.New("not a regular file")}
	case info.Size() > 0:
		old, err := os.Open(path)
		if err != nil {
			return 0, err
		}
		defer old.Close()
		if !k.Recognizes(old) {
			return 0, k.Refusal(path)
		}
	}
	return k.Mode & info.Mode().Perm(), nil
}

// Refusal is the error for a file that is in the way.
func (k Kind) Refusal(path string) error {
	return fmt.Errorf("%s exists and is not a %s that kubetick wrote; name another file, or remove it", path, k.Name)
}
