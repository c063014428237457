package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"sigs.k8s.io/yaml"

	"github.com/kubetick/kubetick"
	"github.com/kubetick/kubetick/explain"
)

// inspects reports whether flags ask for particular things, in place of the usual output.
func (r *runner) inspects() bool { return len(r.get)+len(r.why) > 0 }

func (r *runner) structured() bool { return r.o == "json" || r.o == "yaml" }

// inspect prints what --get and --why ask for, or else the tables of kubectl get all.
func (r *runner) inspect(c *kubetick.Cluster, start time.Time, everywhere bool) error {
	if len(r.why) == 0 {
		return r.show(c, everywhere)
	}
	var all []*explain.Explanation
	for _, target := range r.why {
		why, err := c.Why(target)
		if err != nil {
			return fmt.Errorf("--why %s: %w", target, err)
		}
		all = append(all, why)
	}
	gap := ""
	switch {
	case r.structured() && len(r.get) > 0:
		return errors.New("--output " + r.o + " writes one document, so give --get or --why")
	case r.structured():
		return writeAs(r.out, all, r.o)
	case len(r.get) > 0:
		if err := r.show(c, everywhere); err != nil {
			return err
		}
		gap = "\n"
	}
	for _, why := range all {
		text := why.Text(func(t time.Time) string { return t.Sub(start).Round(time.Millisecond).String() })
		fmt.Fprintln(r.out, gap+strings.TrimSuffix(text, "\n"))
		gap = "\n"
	}
	return nil
}

func (r *runner) show(c *kubetick.Cluster, everywhere bool) error {
	var view []kubetick.ListOption
	if everywhere {
		view = append(view, kubetick.AllNamespaces())
	}
	kinds := cmp.Or(strings.Join(r.get, ","), "all")
	if r.structured() {
		objects, err := c.List(kinds, view...)
		if err != nil {
			return err
		}
		return writeAs(r.out, struct {
			APIVersion string            `json:"apiVersion"`
			Kind       string            `json:"kind"`
			Items      []kubetick.Object `json:"items"`
		}{"v1", "List", append([]kubetick.Object{}, objects...)}, r.o)
	}
	if r.o == "wide" {
		view = append(view, kubetick.Wide())
	}
	text, err := c.Table(kinds, view...)
	if err == nil && text == "" {
		fmt.Fprintln(r.errOut, "No resources found.")
	}
	fmt.Fprint(r.out, text)
	return err
}

func writeAs(out io.Writer, value any, format string) error {
	if format == "json" {
		encoder := json.NewEncoder(out)
		encoder.SetIndent("", "    ")
		return encoder.Encode(value)
	}
	text, err := yaml.Marshal(value)
	if err == nil {
		_, err = out.Write(text)
	}
	return err
}
