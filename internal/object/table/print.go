// Package table prints tables as kubectl does, and sums up a pod in the words of its row.
package table

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"
	"unicode"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	k8slabels "k8s.io/apimachinery/pkg/labels"
)

// Options are kubectl's choices of what to print.
type Options struct {
	Wide       bool   // As -o wide.
	Namespaces bool   // A first column NAMESPACE, as --all-namespaces.
	Labels     bool   // A last column LABELS, as --show-labels.
	Prefix     string // Put before each name, such as "deployment.apps/".
}

// Print lays t out as kubectl does, so a table without rows prints nothing. Control characters
// are written as Go escapes: a cell can neither break the layout nor drive a terminal.
func Print(w io.Writer, t *metav1.Table, o Options) error {
	if len(t.Rows) == 0 {
		return nil
	}
	buffered := bufio.NewWriter(w) // It keeps the first error for Flush.
	aligned := tabwriter.NewWriter(buffered, 6, 4, 3, ' ', 0)
	nameColumn := slices.IndexFunc(t.ColumnDefinitions, func(c metav1.TableColumnDefinition) bool { return c.Format == "name" })
	var line []string
	printLine := func(namespace, labels string, cell func(int, metav1.TableColumnDefinition) string) {
		line = line[:0]
		if o.Namespaces {
			line = append(line, namespace)
		}
		for i, c := range t.ColumnDefinitions {
			if o.Wide || c.Priority == 0 {
				line = append(line, cell(i, c))
			}
		}
		if o.Labels {
			line = append(line, labels)
		}
		for i, text := range line {
			line[i] = Escape(text)
		}
		fmt.Fprintln(aligned, strings.Join(line, "\t"))
	}
	printLine("NAMESPACE", "LABELS", func(_ int, c metav1.TableColumnDefinition) string { return strings.ToUpper(c.Name) })
	for _, row := range t.Rows {
		metadata, ok := row.Object.Object.(metav1.Object)
		if !ok {
			metadata = &metav1.ObjectMeta{}
		}
		labels := ""
		if o.Labels {
			labels = cmp.Or(k8slabels.Set(metadata.GetLabels()).String(), "<none>")
		}
		printLine(metadata.GetNamespace(), labels, func(i int, _ metav1.TableColumnDefinition) string {
			switch {
			case i >= len(row.Cells) || row.Cells[i] == nil:
				return ""
			case i == nameColumn:
				return o.Prefix + fmt.Sprint(row.Cells[i])
			}
			return fmt.Sprint(row.Cells[i])
		})
	}
	if err := aligned.Flush(); err != nil {
		return err
	}
	return buffered.Flush()
}

// Escape keeps users' text from moving the cursor or starting a line.
func Escape(cell string) string {
	if !strings.ContainsFunc(cell, func(r rune) bool { return r < ' ' || r > '~' }) {
		return cell
	}
	var escaped strings.Builder
	escaped.Grow(len(cell))
	for _, r := range cell { // Bytes that are not UTF-8 become U+FFFD.
		if unicode.IsControl(r) || r > unicode.MaxLatin1 && unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp) {
			escaped.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		} else {
			escaped.WriteRune(r)
		}
	}
	return escaped.String()
}
