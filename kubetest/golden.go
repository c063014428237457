package kubetest

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/stretchr/testify/assert"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/internal/locking/access"
	"github.com/kubetick/kubetick/internal/object/table"
	"github.com/kubetick/kubetick/journal"
)

// Timeline returns the journal, a line for each decision. If kinds are given, named
// as for kubectl, it keeps the decisions that wrote one or were made on behalf of one.
func (c *Cluster) Timeline(kinds ...string) string {
	c.t.Helper()
	var collections []string
	c.Must(access.Write(c, func(s *api.Server) error {
		for _, word := range kinds {
			kind, err := s.KindNamed(word)
			if err != nil {
				return err
			}
			collections = append(collections, kind.Collection)
		}
		return nil
	}))
	records := c.Journal()
	if len(records) == journal.Limit {
		c.t.Fatalf("the timeline has lost its start: the journal keeps %d records", journal.Limit)
	}
	var out strings.Builder
	for _, r := range records {
		if len(kinds) == 0 || slices.Contains(collections, r.Object.Collection) || slices.Contains(collections, r.Subject.Collection) {
			fmt.Fprintln(&out, table.Escape(c.line(r)))
		}
	}
	return out.String()
}

// Golden compares [Cluster.Timeline] with a file. It writes the file instead if
// KUBETEST_UPDATE is 1, or if the test's package defines an -update flag and that is set:
//
//	var _ = flag.Bool("update", false, "rewrite golden files")
//
// The flag is left to that package because a second definition would panic.
func (c *Cluster) Golden(path string, kinds ...string) {
	c.t.Helper()
	got, update, how := c.Timeline(kinds...), os.Getenv("KUBETEST_UPDATE") == "1", "KUBETEST_UPDATE=1"
	if given := flag.Lookup("update"); given != nil {
		update, how = update || given.Value.String() == "true", "-update"
	}
	if update {
		c.Must(os.MkdirAll(filepath.Dir(path), 0o777))
		c.Must(os.WriteFile(path, []byte(got), 0o666))
		return
	}
	want, err := os.ReadFile(path)
	if err != nil {
		c.t.Fatalf("%v; run the test with %s to write it", err, how)
	}
	assert.Equal(c.t, strings.ReplaceAll(string(want), "\r\n", "\n"), got, "the timeline differs from %s; run the test with %s to accept it", path, how)
}
