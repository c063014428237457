package whatif

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync"
	"time"

	"k8s.io/utils/ptr"

	"github.com/kubetick/kubetick"
	"github.com/kubetick/kubetick/internal/file/manifest"
)

const (
	group      = "kubetick.io"
	apiVersion = group + "/v1"
	kind       = "Scenario"
)

// A File is a scenario written in YAML or JSON, whose parameters are not filled in yet. It is safe
// for concurrent use. Each error in it, even one that shows only in a run, names file, line and field.
type File struct {
	document  manifest.Document
	recursive bool
	secrets   secrets
	warnings  []string
	read      func(path string) (*manifest.Bundle, error)
	cache     sync.Map // The bundle at each path, and the points of each curveSource.
}

// ReadFile reads a scenario. The paths in it are relative to its folder.
func ReadFile(path string) (*File, error) {
	m, err := kubetick.ReadManifest(nil, path)
	if err != nil {
		return nil, err
	}
	return FileOf(m)
}

// Parse is [ReadFile] for a text, and the path that it is to be known by.
func Parse(path string, text []byte) (*File, error) {
	documents, err := manifest.Parse(path, text)
	if err != nil {
		return nil, err
	}
	return FileOf((*kubetick.Manifest)(manifest.NewBundle(cmp.Or(path, "the text"), documents)))
}

// ErrNotScenario is wrapped by the error for a file that holds other objects, or none.
var ErrNotScenario = errors.New("no object has apiVersion " + apiVersion + " and kind " + kind)

// FileOf is [ReadFile] for what has been read already, and may or may not be a scenario.
func FileOf(m *kubetick.Manifest) (*File, error) {
	if m == nil {
		return nil, ErrNotScenario
	}
	documents := (*manifest.Bundle)(m).Documents()
	at := slices.IndexFunc(documents, func(d manifest.Document) bool {
		return strings.EqualFold(d.GVK.Group, group) || d.GVK.Group == "" && d.GVK.Kind == kind
	})
	if at < 0 {
		return nil, fmt.Errorf("%s: %w", (*manifest.Bundle)(m).Source(), ErrNotScenario)
	}
	d := documents[at]
	switch version := d.GVK.GroupVersion().String(); {
	case version != apiVersion:
		return nil, d.Value().Field("apiVersion").Errorf("unknown version %.60q; this kubetick reads %s", version, apiVersion)
	case d.GVK.Kind != kind:
		return nil, d.Value().Field("kind").Errorf("unknown kind %.60q; write %q", d.GVK.Kind, kind)
	case len(documents) > 1:
		other := documents[one(at == 0)]
		return nil, other.Wrap(fmt.Errorf("the scenario in %s must stand alone; list other objects under its spec.manifests", cmp.Or(d.File, "this file")))
	}
	read := func(path string) (*manifest.Bundle, error) { return manifest.Read(nil, path) }
	f := &File{document: d, recursive: (*manifest.Bundle)(m).Recursive, read: read, secrets: secretsOf(d.Value().Field("spec"))}
	f.warnings = f.leadingZeros()
	return f, nil
}

// Warnings name what may not mean what it seems to, such as "seed: 010". A run's [Report] has them too.
func (f *File) Warnings() []string { return slices.Clone(f.warnings) }

// These types are version 1 of the format, together with the actions and [Expectation].
type (
	fileFields struct {
		ApiVersion, Kind string //nolint:staticcheck // The name in the file comes from this one.
		Metadata         struct {
			Name                string
			Labels, Annotations map[string]string
		}
		Spec manifest.Value `field:"required"`
	}
	specFields struct {
		Parameters    manifest.Value
		Seed          *uint64
		Nodes         []manifest.Value
		Dump          []string
		Saved         string
		Namespace     string
		Manifests     manifest.Value
		Duration      time.Duration `field:"required"`
		Threshold     string
		EndpointDelay *time.Duration
		Actions       []manifest.Value
		Variants      []manifest.Value
		Expect        []manifest.Value
	}
	variantFields struct {
		Name            string `field:"required"`
		Parameters      manifest.Value
		Actions, Expect []manifest.Value
	}
)

// Scenario returns the scenario, with some parameters given values other than their defaults. The values may be nil.
// The caller may change it, so the mistakes that [Scenario.Check] finds are reported when it is run.
func (f *File) Scenario(values Parameters) (*Scenario, error) {
	s, err := f.scenario(values)
	if err != nil {
		return nil, f.refuse(err, values)
	}
	s.secrets, s.warnings = f.secrets, f.warnings
	s.written = settings{s.Duration, s.Namespace, s.Saved, slices.Clone(s.Dump), slices.Clone(s.Nodes)}
	return s, nil
}

func (f *File) scenario(values Parameters) (*Scenario, error) {
	s, variants, err := f.expand(values, manifest.Value{})
	if err != nil {
		return nil, err
	}
	if len(variants) > maxVariants {
		return nil, s.place.field("variants").wrap(tooManyVariants(len(variants)))
	}
	for i, value := range variants {
		v, err := f.readVariant(value)
		if own := value.Field("parameters"); err == nil && own.IsSet() {
			v, err = f.readWholeVariant(s, i, values, own)
		}
		if err != nil {
			return nil, err
		}
		s.Variants = append(s.Variants, v)
	}
	return s, nil
}

// expand fills in the parameters, with a variant's own if those are set, and reads all but the variants.
func (f *File) expand(values Parameters, own manifest.Value) (s *Scenario, variants []manifest.Value, err error) {
	var file fileFields
	if err := f.document.Value().Fill(&file); err != nil {
		return nil, nil, err
	}
	if err := substitute(file.Spec, values, own); err != nil {
		return nil, nil, err
	}
	var spec specFields
	if err := file.Spec.Fill(&spec); err != nil {
		return nil, nil, err
	}
	s, err = f.readSpec(&file, &spec)
	return s, spec.Variants, err
}

func (f *File) readSpec(file *fileFields, spec *specFields) (*Scenario, error) {
	s := &Scenario{Name: file.Metadata.Name, Seed: spec.Seed, Namespace: spec.Namespace, Duration: spec.Duration, EndpointDelay: spec.EndpointDelay, place: place{file.Spec}}
	for _, path := range spec.Dump {
		s.Dump = append(s.Dump, f.manifestPath(path))
	}
	if spec.Saved != "" {
		if s.Saved = f.path(spec.Saved); spec.Seed != nil {
			return nil, file.Spec.Field("seed").Errorf("a saved cluster keeps its own seed")
		}
	}
	if spec.Threshold != "" {
		if s.Threshold, _ = percent.parse(spec.Threshold); s.Threshold == 0 {
			return nil, file.Spec.Field("threshold").Errorf("cannot read %.60q: write a percentage above 0%%, up to 100%%", spec.Threshold)
		}
	}
	if err := cmp.Or(readNodes(s, spec.Nodes), f.readLists(s, spec)); err != nil {
		return nil, err
	}
	return s, nil
}

// readNodes tries out each group, since the cluster's error would not name the one that is wrong.
func readNodes(s *Scenario, groups []manifest.Value) error {
	if len(groups) == 0 {
		if groups != nil && s.Saved == "" { // An empty list does not ask for the default.
			s.Options = []kubetick.Option{kubetick.WithNodes(0)}
		}
		return nil
	}
	c, err := kubetick.New(kubetick.WithNodes(0))
	if err != nil {
		return err
	}
	for _, value := range groups {
		group, err := readNodeGroup(value)
		if err != nil {
			return err
		}
		s.Nodes = append(s.Nodes, group)
		group.Count = min(group.Count, 1)
		if _, err := c.AddNodes(group); err != nil {
			return place{value}.wrap(err)
		}
	}
	return nil
}

func readNodeGroup(value manifest.Value) (group kubetick.Nodes, err error) {
	if err := value.Fill(&group); err != nil {
		return group, err
	}
	if group.Pods == 0 && value.Field("pods").IsSet() {
		extended := map[string]string{"pods": "0"}
		maps.Copy(extended, group.Extended)
		group.Extended = extended
	}
	return group, nil
}

func (f *File) readLists(s *Scenario, spec *specFields) (err error) {
	if s.Actions, s.Expect, err = f.readSteps(spec.Actions, spec.Expect); err != nil {
		return err
	}
	if spec.Manifests.IsSet() {
		apply, err := f.readManifests(spec.Manifests)
		if err != nil {
			return err
		}
		s.Actions = slices.Insert(s.Actions, 0, Step{Action: apply, place: place{spec.Manifests}})
	}
	return nil
}

func (f *File) readVariant(value manifest.Value) (v Variant, err error) {
	var fields variantFields
	if err := value.Fill(&fields); err != nil {
		return v, err
	}
	v = Variant{Name: fields.Name, place: place{value}}
	v.Actions, v.Expect, err = f.readSteps(fields.Actions, fields.Expect)
	return v, err
}

// readWholeVariant reads the file again, with the parameters that the variant at a position sets.
func (f *File) readWholeVariant(common *Scenario, position int, values Parameters, own manifest.Value) (v Variant, err error) {
	s, variants, err := f.expand(values, own)
	if err == nil {
		v, err = f.readVariant(variants[position])
	}
	if err != nil {
		return v, err
	}
	if s.seed() != common.seed() || s.Duration != common.Duration || s.Threshold != common.Threshold || !ptr.Equal(s.EndpointDelay, common.EndpointDelay) ||
		s.Namespace != common.Namespace || s.Saved != common.Saved || !slices.Equal(s.Dump, common.Dump) {
		return v, own.Errorf("variants cannot differ in seed, duration, threshold, endpointDelay, namespace, saved or dump; a sweep over the parameter can")
	}
	if !reflect.DeepEqual(s.Nodes, common.Nodes) {
		v.Nodes = s.Nodes
	}
	v.Whole, v.Actions, v.Expect = true, append(s.Actions, v.Actions...), append(s.Expect, v.Expect...)
	for name, value := range own.Fields() {
		if _, given := values[name]; given {
			v.refusal = value.Errorf("variant %q sets this parameter, so it takes no other value; run a variant that does not", v.Name)
		}
	}
	return v, nil
}

func (f *File) readSteps(actions, expect []manifest.Value) (steps []Step, expectations []Expectation, err error) {
	for _, value := range actions {
		step, err := f.readStep(value)
		if err != nil {
			return nil, nil, err
		}
		steps = append(steps, step)
	}
	for _, value := range expect {
		e := Expectation{place: place{value}}
		if err := value.Fill(&e); err != nil {
			return nil, nil, err
		}
		expectations = append(expectations, e)
	}
	return steps, expectations, nil
}

// path resolves a path that the file names. Either kind of system reads forward slashes.
func (f *File) path(path string) string {
	if path = filepath.FromSlash(path); filepath.IsAbs(path) {
		return path
	}
	if path = filepath.Join(filepath.Dir(f.document.File), path); path == "-" {
		return "./-" // A file, and not standard input.
	}
	return path
}

// manifestPath is path for what may be a folder.
func (f *File) manifestPath(path string) string {
	if f.recursive {
		return manifest.Recursive(f.path(path))
	}
	return f.path(path)
}

// readManifests reads a list of paths and inline objects.
func (f *File) readManifests(list manifest.Value) (Action, error) {
	var items []manifest.Value
	if err := list.Fill(&items); err != nil {
		return nil, err
	}
	var all []*manifest.Bundle
	for _, item := range items {
		part, err := f.readManifest(item)
		if err != nil {
			return nil, err
		}
		if len(part.Documents()) == 0 {
			return nil, item.Errorf("it holds no objects")
		}
		all = append(all, part)
	}
	return Apply((*kubetick.Manifest)(manifest.Join("the list", all...))), nil
}

func (f *File) readManifest(item manifest.Value) (*manifest.Bundle, error) {
	path, isPath := item.Scalar()
	switch {
	case !isPath:
		documents, err := item.Objects()
		return manifest.NewBundle("the list", documents), err
	case path.Text == "" || strings.Contains(path.Text, "\n"):
		return nil, item.Errorf(`write a path, or an object as a map, without "|" or quotes`)
	}
	if known, ok := f.cache.Load(path.Text); ok {
		return known.(*manifest.Bundle), nil
	}
	read, err := f.read(f.manifestPath(path.Text))
	if err == nil {
		f.cache.Store(path.Text, read)
	}
	return read, place{item}.wrap(err)
}
