package atomicfile_test

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/kubetick/kubetick/internal/file/atomicfile"
)

func writing(text string, err error) func(io.Writer) error {
	return func(w io.Writer) error {
		_, _ = io.WriteString(w, text)
		return err
	}
}

func TestAFailedWriteLeavesTheOldFileAndNoOther(t *testing.T) {
	dir, full := t.TempDir(), errors.New("disk full")
	path := filepath.Join(dir, "page")
	require.NoError(t, atomicfile.Write(path, writing("old", nil)))
	require.ErrorIs(t, atomicfile.Write(path, writing("new", full)), full)

	text, err := os.ReadFile(path)
	require.NoError(t, err)
	require.Equal(t, "old", string(text))
	files, err := os.ReadDir(dir)
	require.NoError(t, err)
	require.Len(t, files, 1)
}

func TestALinkStaysALinkToAPrivateFile(t *testing.T) {
	dir := t.TempDir()
	path, link := filepath.Join(dir, "file"), filepath.Join(dir, "link")
	require.NoError(t, atomicfile.Write(path, writing("old", nil)))
	require.NoError(t, os.Symlink(path, link))
	require.NoError(t, atomicfile.WritePrivate(link, writing("new", nil)))
	require.NoError(t, atomicfile.Write(link, writing("newer", nil)))

	info, err := os.Stat(path)
	require.NoError(t, err)
	require.Equal(t, os.FileMode(0o600), info.Mode())
	require.EqualValues(t, len("newer"), info.Size())
}

func TestErrorsNameThePathThatWasGiven(t *testing.T) {
	dir := t.TempDir()
	require.EqualError(t, atomicfile.Write(dir, writing("", nil)), "write "+dir+": not a regular file")
	require.ErrorContains(t, atomicfile.Write(filepath.Join(dir, "no", "file"), writing("", nil)), filepath.Join("no", "file")+": no such file")
}
