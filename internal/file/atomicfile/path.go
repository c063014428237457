package atomicfile

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// Same reports whether two paths lead to one file, which need not exist yet.
func Same(a, b string) bool {
	if sameFile(a, b) {
		return true
	}
	a, badA := resolve(a)
	b, badB := resolve(b)
	return badA == nil && badB == nil && filepath.Base(a) == filepath.Base(b) && sameFile(filepath.Dir(a), filepath.Dir(b))
}

func sameFile(a, b string) bool {
	first, badA := os.Stat(a)
	second, badB := os.Stat(b)
	return badA == nil && badB == nil && os.SameFile(first, second)
}

// resolve follows links, even to a file that does not exist yet. Its folder must.
func resolve(path string) (string, error) {
	const maxLinks = 255
	for range maxLinks {
		folder, name := filepath.Split(path)
		folder, err := filepath.EvalSymlinks(folder + ".")
		if err != nil {
			return "", err
		}
		file := filepath.Join(folder, name)
		if info, err := os.Lstat(file); err != nil || info.Mode()&fs.ModeSymlink == 0 {
			return file, nil //nolint:nilerr // What is not there is no link.
		}
		if path, err = os.Readlink(file); err != nil {
			return "", err
		}
		if !filepath.IsAbs(path) {
			path = folder + string(filepath.Separator) + path // Join would take "link/.." for nothing.
		}
	}
	return "", &fs.PathError{Op: "write", Path: path, Err: errors.New("too many links")}
}
