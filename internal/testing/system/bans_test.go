package system_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// The simulation must not see the wall clock, a global random source, a goroutine's timing or the outside world.
func TestTheSimulationKeepsItsBans(t *testing.T) {
	simulation := []string{"api", "clock", "controllers", "explain", "journal", "rollout", "scheduler", "selector", "store", "internal", "kubeclient/internal/openapi"}
	edges := []string{
		"internal/locking/turn", "internal/state/shortcut", "internal/file/atomicfile", "internal/file/manifest", "internal/frontend/serve",
		"internal/testing/bubble", "internal/testing/effort", "internal/testing/simtest", "store/watch.go",
	}
	bannedImports := []string{"math/rand", "math/rand/v2", "crypto/rand", "os", "os/exec"}
	bannedCalls := []string{"time.Now", "time.Since", "time.Until", "time.Sleep", "time.After", "time.NewTimer", "metav1.Now", "net.Dial", "http.Get"}
	files := token.NewFileSet()
	checked := 0
	for _, folder := range simulation {
		require.NoError(t, filepath.WalkDir(folder, func(path string, _ fs.DirEntry, err error) error {
			if !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") ||
				slices.ContainsFunc(edges, func(edge string) bool { return strings.HasPrefix(filepath.ToSlash(path), edge) }) {
				return err
			}
			file, err := parser.ParseFile(files, path, nil, parser.SkipObjectResolution)
			require.NoError(t, err)
			checked++
			for node := range ast.Preorder(file) {
				banned := false
				switch n := node.(type) {
				case *ast.GoStmt:
					banned = true
				case *ast.ImportSpec:
					name, _ := strconv.Unquote(n.Path.Value)
					banned = slices.Contains(bannedImports, name) || strings.HasPrefix(name, "k8s.io/client-go") || strings.HasPrefix(name, "k8s.io/kubernetes")
				case *ast.SelectorExpr:
					pkg, ok := n.X.(*ast.Ident)
					banned = ok && slices.Contains(bannedCalls, pkg.Name+"."+n.Sel.Name)
				}
				if banned {
					t.Errorf("%s: not allowed in the simulation", files.Position(node.Pos()))
				}
			}
			return nil
		}))
	}
	require.Greater(t, checked, 50)
}
