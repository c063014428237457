package atomicfile_test

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/kubetick/kubetick/internal/file/atomicfile"
)

func anything(io.Reader) bool { return true }

var (
	public  = atomicfile.Kind{Name: "note", Mode: 0o666, Recognizes: anything}
	private = atomicfile.Kind{Name: "key", Mode: 0o600, Recognizes: anything}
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
	require.NoError(t, public.Write(t.Context(), path, writing("old", nil)))
	require.ErrorIs(t, public.Write(t.Context(), path, writing("new", full)), full)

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
	require.NoError(t, public.Write(t.Context(), path, writing("old", nil)))
	require.NoError(t, os.Symlink(path, link))
	require.NoError(t, private.Write(t.Context(), link, writing("new", nil)))
	require.NoError(t, public.Write(t.Context(), link, writing("newer", nil)))

	info, err := os.Stat(path)
	require.NoError(t, err)
	require.Equal(t, os.FileMode(0o600), info.Mode())
	require.EqualValues(t, len("newer"), info.Size())
}

func TestErrorsNameThePathThatWasGiven(t *testing.T) {
	dir := t.TempDir()
	require.EqualError(t, public.Write(t.Context(), dir, writing("", nil)), "write "+dir+": not a regular file")
	require.ErrorContains(t, public.Write(t.Context(), filepath.Join(dir, "no", "file"), writing("", nil)), filepath.Join("no", "file")+": no such file")
}

func TestTheDraftGoesAsSoonAsTheContextEnds(t *testing.T) {
	dir := t.TempDir()
	isEmpty := func() bool {
		files, err := os.ReadDir(dir)
		return err == nil && len(files) == 0
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	require.ErrorIs(t, public.Write(ctx, filepath.Join(dir, "file"), func(io.Writer) error {
		require.False(t, isEmpty())
		cancel()
		require.Eventually(t, isEmpty, time.Minute, time.Millisecond)
		return nil
	}), context.Canceled)
	require.True(t, isEmpty())
}

func TestCreateLosesToAFileThatAppearsMeanwhile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "file")
	require.ErrorIs(t, private.Create(t.Context(), path, func(io.Writer) error {
		return private.Create(t.Context(), path, writing("first", nil))
	}), fs.ErrExist)
	text, err := os.ReadFile(path)
	require.NoError(t, err)
	require.Equal(t, "first", string(text))
}
