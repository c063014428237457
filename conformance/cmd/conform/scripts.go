package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"
)

// A script is a case or a life, and its path without the extension.
type script struct{ path, text string }

func (s script) name() string { return filepath.Base(s.path) }

// A format is a sort of script.
type format struct{ noun, extension string }

var (
	caseFiles = format{"case", ".case"}
	lifeFiles = format{"life", ".yaml"}
)

// command returns a command whose arguments name scripts.
func (f format) command(use, short string, args cobra.PositionalArgs, run func([]script) error) *cobra.Command {
	return &cobra.Command{Use: use, Short: short, Args: args, RunE: func(_ *cobra.Command, names []string) error {
		scripts, err := f.read(names)
		if err != nil {
			return err
		}
		return run(scripts)
	}}
}

func (f format) read(names []string) (scripts []script, err error) {
	paths, err := f.find(names)
	if err != nil {
		return nil, err
	}
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		scripts = append(scripts, script{strings.TrimSuffix(path, f.extension), string(text)})
	}
	return scripts, nil
}

// find returns the named scripts and those in the named folders, or with no name all those of the project, from its root.
func (f format) find(names []string) (paths []string, err error) {
	if len(names) == 0 {
		if paths, _ = filepath.Glob("conformance/*/*" + f.extension); len(paths) == 0 {
			return nil, fmt.Errorf("name a %s, or run this from the root of the project", f.noun)
		}
	}
	for _, name := range names {
		found := []string{name}
		if filepath.Ext(name) != f.extension {
			found, _ = filepath.Glob(filepath.Join(name, "*"+f.extension))
		}
		if len(found) == 0 {
			return nil, fmt.Errorf("%s: the name of a %s ends in %s, and this is no folder that has one", name, f.noun, f.extension)
		}
		paths = append(paths, found...)
	}
	return paths, nil
}
