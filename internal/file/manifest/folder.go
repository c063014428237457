package manifest

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// andBelow ends a path that stands for a folder with all its subfolders, as in the go command's patterns.
const andBelow = "..."

// maxNamedFolders is how many folders a warning names.
const maxNamedFolders = 20

var extensions = []string{".yaml", ".yml", ".json"}

// Recursive returns the path that stands for a folder with its subfolders. It returns any other path as it is.
func Recursive(path string) string {
	if path == "-" || !isFolder(path) {
		return path
	}
	return strings.TrimSuffix(path, "/") + "/" + andBelow
}

// Files lists what a path stands for. A folder stands for its .yaml, .yml and .json files in name order.
// "folder/..." takes in subfolders as kubectl -R does: each in its place in that order, and no link to one.
// A warning names the subfolders that hold such files and were left out.
func Files(path string) (files, warnings []string, err error) {
	var l listing
	if parent, last := filepath.Split(path); last == andBelow {
		path, l.recursive = filepath.Clean(parent), true
	} else if path == "-" || !isFolder(path) {
		return []string{path}, nil, nil
	}
	if err := l.add(path); err != nil {
		return nil, nil, err
	}
	if len(l.leftOut) > 0 {
		warnings = []string{l.warning(path)}
	}
	if len(l.files) == 0 {
		lack := fmt.Sprintf("%s: the folder holds no file that ends in %s", path, strings.Join(extensions, ", "))
		return nil, nil, errors.New(strings.Join(append([]string{lack}, warnings...), "; "))
	}
	return l.files, warnings, nil
}

type listing struct {
	recursive      bool
	files, leftOut []string
}

func (l *listing) add(folder string) error {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		switch path := filepath.Join(folder, entry.Name()); {
		case l.recursive && entry.IsDir():
			if err := l.add(path); err != nil {
				return err
			}
		case isFolder(path):
			if mayHoldManifests(path) {
				l.leftOut = append(l.leftOut, path)
			}
		case isManifest(path):
			l.files = append(l.files, path)
		}
	}
	return nil
}

func (l *listing) warning(folder string) string {
	names := strings.Join(l.leftOut[:min(len(l.leftOut), maxNamedFolders)], ", ")
	if more := len(l.leftOut) - maxNamedFolders; more > 0 {
		names += fmt.Sprintf(" and %d more", more)
	}
	if l.recursive {
		return "left out the manifests in " + names + ": a link to a folder is read only if it is named"
	}
	return fmt.Sprintf("left out the manifests in %s: to read subfolders, give -R or write %s", names, Recursive(folder))
}

// mayHoldManifests looks at any depth. A folder that cannot be read may hold some.
func mayHoldManifests(folder string) bool {
	entries, err := os.ReadDir(folder)
	return err != nil || slices.ContainsFunc(entries, func(entry os.DirEntry) bool {
		if entry.IsDir() {
			return mayHoldManifests(filepath.Join(folder, entry.Name()))
		}
		return isManifest(entry.Name())
	})
}

func isManifest(path string) bool { return slices.Contains(extensions, filepath.Ext(path)) }

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}
