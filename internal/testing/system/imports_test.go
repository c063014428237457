package system_test

import (
	"fmt"
	"go/parser"
	"go/token"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const (
	modulePath = "github.com/kubetick/kubetick"
	rootFolder = "root"
)

// A tree is the project's packages, each named by its folder.
type tree struct {
	// floors numbers the top folders from the lowest.
	floors map[string]int
	// imports holds what a package's code imports. Tests may import any floor.
	imports map[string][]string
}

// readFloors takes the floors from the first table of the architecture page.
func readFloors(t *testing.T) map[string]int {
	page, err := os.ReadFile("docs/architecture.md")
	require.NoError(t, err)
	_, rest, _ := strings.Cut(string(page), "| --- |\n")
	table, _, _ := strings.Cut(rest, "\n\n")
	rows, floors := strings.Split(table, "\n"), map[string]int{}
	for i, row := range rows {
		for _, folder := range regexp.MustCompile(`[a-z/]+`).FindAllString(strings.Split(row, "|")[1], -1) {
			floors[topFolder(folder)] = len(rows) - i
		}
	}
	return floors
}

func readImports(t *testing.T) map[string][]string {
	imports := map[string][]string{}
	require.NoError(t, filepath.WalkDir(".", func(file string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && file != "." && (entry.Name() == "testdata" || strings.HasPrefix(entry.Name(), ".")):
			return fs.SkipDir
		case !strings.HasSuffix(file, ".go") || strings.HasSuffix(file, "_test.go"):
			return nil
		}
		parsed, err := parser.ParseFile(token.NewFileSet(), file, nil, parser.ImportsOnly)
		require.NoError(t, err)
		folder := folderOf(path.Join(modulePath, filepath.ToSlash(filepath.Dir(file))))
		found := imports[folder]
		for _, spec := range parsed.Imports {
			if name, _ := strconv.Unquote(spec.Path.Value); strings.Contains(name, ".") { // Not the standard library.
				found = append(found, folderOf(name))
			}
		}
		imports[folder] = found
		return nil
	}))
	return imports
}

// folderOf leaves the path of another module's package as it is.
func folderOf(importPath string) string {
	if importPath == modulePath {
		return rootFolder
	}
	return strings.TrimPrefix(importPath, modulePath+"/")
}

func topFolder(folder string) string {
	top, _, _ := strings.Cut(folder, "/")
	return top
}

// owners returns the top folder that holds a package. For one under the top internal, it returns those that use it, directly or not.
func (tr tree) owners(folder string) (tops []string) {
	if topFolder(folder) != "internal" {
		return []string{topFolder(folder)}
	}
	for user, imports := range tr.imports {
		if slices.Contains(imports, folder) {
			tops = append(tops, tr.owners(user)...)
		}
	}
	slices.Sort(tops)
	return slices.Compact(tops)
}

// faults lists what breaks the rules of the architecture page.
func (tr tree) faults() (faults []string) {
	for _, folder := range slices.Sorted(maps.Keys(tr.imports)) {
		fault := func(format string, args ...any) { faults = append(faults, folder+" "+fmt.Sprintf(format, args...)) }
		owners := tr.owners(folder)
		switch shared := topFolder(folder) == "internal"; {
		case !shared && tr.floors[owners[0]] == 0:
			fault("is on no floor")
			continue
		case !shared || strings.HasPrefix(folder, "internal/testing/"): // The tests of every folder share these.
		case len(owners) == 0:
			fault("has no user")
		case len(owners) == 1 && owners[0] != rootFolder:
			fault("belongs under %s, its only user", owners[0])
		}
		if len(owners) == 0 {
			continue
		}
		lowest := slices.MinFunc(owners, func(a, b string) int { return tr.floors[a] - tr.floors[b] })
		for _, imported := range tr.imports[folder] {
			top := topFolder(imported)
			if isClientLibrary(imported) {
				top = "kubeclient"
			}
			if tr.floors[top] > tr.floors[lowest] {
				fault("imports %s, which is above %s", imported, lowest)
			}
		}
	}
	return slices.Compact(faults)
}

func isClientLibrary(importPath string) bool {
	return strings.HasPrefix(importPath, "k8s.io/client-go") || strings.HasPrefix(importPath, "sigs.k8s.io/controller-runtime")
}

func TestImportsPointDown(t *testing.T) {
	project := tree{readFloors(t), readImports(t)}
	require.Contains(t, project.imports[rootFolder], "api")
	for _, fault := range project.faults() {
		t.Error(fault)
	}
}

func TestEachBreachOfTheImportRuleIsNamed(t *testing.T) {
	bad := tree{readFloors(t), map[string][]string{
		rootFolder:         {"api", "internal/wiring", "internal/shared", "k8s.io/client-go/rest"},
		"api":              {"store", "controllers/job", "internal/private"},
		"store":            {"internal/shared"},
		"stray":            nil,
		"internal/deep":    {"api"},
		"internal/idle":    nil,
		"internal/private": nil,
		"internal/shared":  {"internal/deep", "selector"},
		"internal/wiring":  {"explain"},
	}}
	assert.Equal(t, []string{
		"api imports controllers/job, which is above api",
		"internal/deep imports api, which is above store",
		"internal/idle has no user",
		"internal/private belongs under api, its only user",
		"root imports k8s.io/client-go/rest, which is above root",
		"stray is on no floor",
	}, bad.faults())
}

// Another module's package could bring them in too.
func TestALightUserBuildsNoClientLibrary(t *testing.T) {
	for built := range strings.FieldsSeq(goOutput(t, "list", "-deps", ".", "./kubetest", "./whatif")) {
		assert.False(t, isClientLibrary(built), built)
	}
}
