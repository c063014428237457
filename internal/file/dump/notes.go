package dump

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// maxNames is how many names one warning lists.
const maxNames = 20

// notes gathers names under what is to be said of them.
type notes map[string]map[string]bool

func (n *notes) add(about, name string) {
	if *n == nil {
		*n = notes{}
	}
	if (*n)[about] == nil {
		(*n)[about] = map[string]bool{}
	}
	(*n)[about][name] = true
}

// Note adds a name to the warning that begins with about.
func (d *Dump) Note(about, name string) { d.notes.add(about, name) }

// Warnings says what was made up, changed or left out.
func (d *Dump) Warnings() (warnings []string) {
	for _, about := range slices.Sorted(maps.Keys(d.notes)) {
		names, rest := slices.Sorted(maps.Keys(d.notes[about])), ""
		if len(names) > maxNames {
			names, rest = names[:maxNames], fmt.Sprintf(" and %d more", len(names)-maxNames)
		}
		warnings = append(warnings, about+": "+strings.Join(names, ", ")+rest)
	}
	return warnings
}
