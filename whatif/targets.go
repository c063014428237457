package whatif

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/internal/file/manifest"
	"github.com/kubetick/kubetick/internal/locking/access"
	"github.com/kubetick/kubetick/selector"
)

const allNamespaces = "*"

// selector returns the target as a label selector, or nil if it is a name or a pattern.
func (e Expectation) selector() (selector.Selector, error) {
	_, badPattern := path.Match(e.Target, "")
	switch {
	case strings.ContainsAny(e.Target, "=(!"):
		return selector.Parse(e.Target)
	case e.Measure != DrainTime && (badPattern != nil || !strings.Contains(e.Target, "/")):
		return nil, fmt.Errorf("%.60q does not name a workload: write KIND/NAME, such as deployment/web or deployment/*, or a selector, such as tier=web", e.Target)
	}
	return nil, nil
}

// find returns what the target stands for, which is never nothing, and whether it may stand for several.
func (e Expectation) find(o *Outcome, namespace string) (matches []Workload, several bool, err error) {
	if e.Target == WholeCluster {
		if len(o.Workloads) > 0 && o.Workloads[0].Target == WholeCluster { // It has no namespace, and so comes first.
			return []Workload{o.Workloads[0]}, false, nil
		}
		return []Workload{{Target: WholeCluster}}, false, nil
	}
	wanted, labels := Workload{Namespace: namespace, Target: e.Target}, selector.Selector(nil)
	if labels, _ = e.selector(); labels == nil {
		if wanted.Target, err = o.spell(e.Target); err != nil {
			return nil, false, err
		}
	}
	for _, w := range o.Workloads {
		if w.Target == WholeCluster || w.Namespace != namespace && namespace != allNamespaces {
			continue
		}
		if named, _ := path.Match(wanted.Target, w.Target); labels == nil && named || labels != nil && labels.Matches(o.final.labelsOf(w)) {
			matches = append(matches, w)
		}
	}
	if several = labels != nil || namespace == allNamespaces || strings.ContainsAny(e.Target, "*?["); matches != nil {
		return matches, several, nil
	}
	var titles []string
	for _, w := range o.Workloads {
		titles = append(titles, w.title())
	}
	hint := manifest.Suggest(wanted.title(), titles)
	if hint == "" && len(titles) > 0 {
		hint = "; there were " + strings.Join(titles[:min(len(titles), 10)], ", ")
	}
	return nil, several, fmt.Errorf("there was never a workload %s%s", wanted.title(), hint)
}

// spell writes a target's kind as reports do. An owner's kind need not be one that the cluster serves.
func (o *Outcome) spell(target string) (spelt string, err error) {
	word, name, _ := strings.Cut(target, "/")
	if word = strings.ToLower(word); word == "*" || slices.ContainsFunc(o.Workloads, func(w Workload) bool { return strings.HasPrefix(w.Target, word+"/") }) {
		return word + "/" + name, nil
	}
	err = access.Read(o.Cluster, func(server *api.Server) error {
		kind, err := server.KindNamed(word)
		if err == nil {
			spelt = kind.Singular + "/" + name
		}
		return err
	})
	return spelt, err
}

// talliesOf returns a workload's tally or a Service's. The other is zero.
func (m *Meter) talliesOf(w Workload) (tally, service) {
	if name, isService := strings.CutPrefix(w.Target, api.Services.Singular+"/"); isService {
		if id, known := m.traffic.byName.Get(w.Namespace + "/" + name); known {
			return tally{}, m.traffic.services.At(id)
		}
	}
	id, _ := m.byName.Get(w.Namespace + "/" + w.Target)
	return m.tallies.At(id), service{}
}

// labelsOf returns a Service's labels, or a workload's over those of its pods.
func (m *Meter) labelsOf(w Workload) map[string]string {
	t, s := m.talliesOf(w)
	labels := map[string]string{}
	for _, some := range [...]map[string]string{t.labels[1], t.labels[0], s.labels} {
		maps.Copy(labels, some)
	}
	return labels
}
