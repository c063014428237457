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
// "folder/..." takes in subfolders, each in its place in that order, but no link to one.
// Warnings name the subfolders that hold such files and were left out. A hidden one, such as .git, is neither read nor named.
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
	warnings = slices.Concat(
		leftOut(l.subfolders, "to read subfolders, give -R or write "+Recursive(path)),
		leftOut(l.links, "a link to a folder is read only if it is named"),
	)
	if len(l.files) == 0 {
		lack := fmt.Sprintf("%s: the folder holds no file that ends in %s", path, strings.Join(extensions, ", "))
		return nil, nil, errors.New(strings.Join(append([]string{lack}, warnings...), "; "))
	}
	return l.files, warnings, nil
}

type listing struct {
	recursive         bool
	files             []string
	subfolders, links []string // Those that are left out.
}

func (l *listing) add(folder string) error {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		switch path := filepath.Join(folder, entry.Name()); {
		case isHidden(entry) && isFolder(path):
		case l.recursive && entry.IsDir():
			if err := l.add(path); err != nil {
				return err
			}
		case isFolder(path) && !mayHoldManifests(path):
		case entry.IsDir():
			l.subfolders = append(l.subfolders, path)
		case isFolder(path):
			l.links = append(l.links, path)
		case isManifest(path):
			l.files = append(l.files, path)
		}
	}
	return nil
}

// leftOut returns the warning about some folders, if there are any.
func leftOut(folders []string, advice string) []string {
	if len(folders) == 0 {
		return nil
	}
	names := strings.Join(folders[:min(len(folders), maxNamedFolders)], ", ")
	if more := len(folders) - maxNamedFolders; more > 0 {
		names += fmt.Sprintf(" and %d more", more)
	}
	return []string{"left out the manifests in " + names + ": " + advice}
}

// mayHoldManifests looks at any depth. A folder that cannot be read may hold some.
func mayHoldManifests(folder string) bool {
	entries, err := os.ReadDir(folder)
	return err != nil || slices.ContainsFunc(entries, func(entry os.DirEntry) bool {
		if entry.IsDir() {
			return !isHidden(entry) && mayHoldManifests(filepath.Join(folder, entry.Name()))
		}
		return isManifest(entry.Name())
	})
}

func isHidden(entry os.DirEntry) bool { return strings.HasPrefix(entry.Name(), ".") }

func isManifest(path string) bool { return slices.Contains(extensions, filepath.Ext(path)) }

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}
