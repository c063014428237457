package picture

import (
	"cmp"
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"errors"
	"fmt"
	"html/template"
	"io"
	"path/filepath"
	"strings"
	"time"
)

//go:embed web
var web embed.FS

// A Page is what [Write] shows.
type Page struct {
	Title    string
	Variants []Variant
	// Table is the measures side by side, with the header row first. It may be empty.
	Table [][]string
}

// A Variant is one of the runs on a page.
type Variant struct {
	Name      string
	Recording *Recording

	Verdicts []Verdict
	// Unfinished and Guesses are lines of text. Those of Unfinished are explain's trees, which the page cuts where they may quote a value.
	Unfinished, Guesses []string
	// Worst is where the page opens, unless it is nil.
	Worst *Moment
	// Availability has what the measures saw of each workload and Service, which is the truth and not the Ready condition.
	Availability []Availability
}

// A Verdict is an expectation and its reading, in words.
type Verdict struct {
	Text string
	Held bool
}

// A Moment is a time in the life of a workload or a Service, such as "deployment/web", and what was wrong then.
type Moment struct {
	At                      time.Time
	Namespace, Target, What string
}

// Availability is a workload's or a Service's, in steps. Each lasts until the next.
type Availability struct {
	Namespace, Target string
	Steps             []Step
}

// A Step is a percentage from a time on. It is negative while there is no reading.
type Step struct {
	At      time.Time
	Percent float64
}

// TitleOf names a run after its files, without their folders, which are the author's own business.
func TitleOf(paths []string) string {
	names := make([]string, len(paths))
	for i, path := range paths {
		if filepath.Base(path) == "..." {
			path = filepath.Dir(path)
		}
		if absolute, err := filepath.Abs(path); err == nil { // So that "." has a name.
			path = absolute
		}
		names[i] = filepath.Base(path)
	}
	return strings.Join(names, " ")
}

// Write writes a page, with each recording up to its cluster's present. The same runs give the same bytes.
func Write(w io.Writer, p Page) error {
	if len(p.Variants) == 0 {
		return errors.New("a page needs at least one variant")
	}
	for _, v := range p.Variants {
		if v.Recording == nil {
			return fmt.Errorf("variant %q has no recording", v.Name)
		}
	}
	layout, err := template.ParseFS(web, "web/page.html")
	if err != nil {
		return err
	}
	style, styleErr := joined("page.css")
	script, scriptErr := joined("model.js", "format.js", "view.js", "canvas.js", "charts.js", "lives.js", "nodes.js", "reasons.js",
		"stuck.js", "findings.js", "measures.js", "controls.js")
	if err := cmp.Or(styleErr, scriptErr); err != nil {
		return err
	}
	return layout.Execute(w, struct {
		Title, Policy string
		Table         [][]string
		Data          *pageData
		Style         template.CSS
		Script        template.JS
	}{
		Title:  cmp.Or(p.Title, "kubetick"),
		Policy: fmt.Sprintf("default-src 'none'; base-uri 'none'; form-action 'none'; style-src %s; script-src %s", digest(style), digest(script)),
		Table:  p.Table, Data: encode(p.Variants), Style: template.CSS(style), Script: template.JS(script),
	})
}

func joined(names ...string) (string, error) {
	var all []byte
	for _, name := range names {
		text, err := web.ReadFile("web/" + name)
		if err != nil {
			return "", err
		}
		all = append(all, text...)
	}
	return string(all), nil
}

// digest names the one inline script or style that the page's policy lets run.
func digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}
