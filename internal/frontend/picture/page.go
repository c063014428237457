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
	script, scriptErr := joined("model.js", "format.js", "view.js", "canvas.js", "charts.js", "lives.js", "nodes.js", "reasons.js", "controls.js")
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
