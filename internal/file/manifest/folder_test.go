package manifest_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kubetick/kubetick/internal/file/manifest"
)

func TestSubfoldersAreReadOrNamed(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, name := range []string{"app/a.yaml", "app/b/deep/c.yml", "app/d.json", "app/docs/notes.txt", "only/sub/e.yaml", "app/.github/ci.yml", "app/docs/.cache/f.json"} {
		require.NoError(t, os.MkdirAll(filepath.Dir(name), 0o700))
		require.NoError(t, os.WriteFile(name, nil, 0o600))
	}
	require.NoError(t, os.Symlink(".", "app/loop"))

	files, warnings, err := manifest.Files("app")
	require.NoError(t, err)
	assert.Equal(t, []string{"app/a.yaml", "app/d.json"}, files)
	assert.Equal(t, []string{
		"left out the manifests in app/b: to read subfolders, give -R or write app/...",
		"left out the manifests in app/loop: a link to a folder is read only if it is named",
	}, warnings)

	files, warnings, err = manifest.Files(manifest.Recursive("app/"))
	require.NoError(t, err)
	assert.Equal(t, []string{"app/a.yaml", "app/b/deep/c.yml", "app/d.json"}, files)
	assert.Equal(t, []string{"left out the manifests in app/loop: a link to a folder is read only if it is named"}, warnings)

	files, _, err = manifest.Files("app/.github/...")
	require.NoError(t, err)
	assert.Equal(t, []string{"app/.github/ci.yml"}, files, "a hidden folder is read if it is named")

	for path, want := range map[string]string{
		"only":           "holds no file that ends in .yaml, .yml, .json; left out the manifests in only/sub",
		"app/docs/...":   "app/docs: the folder holds no file",
		"app/a.yaml/...": "not a directory",
	} {
		_, _, err = manifest.Files(path)
		assert.ErrorContains(t, err, want)
	}
	assert.Equal(t, "app/a.yaml", manifest.Recursive("app/a.yaml"))
}
