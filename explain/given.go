package explain

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	autoscalingv2 "k8s.io/api/autoscaling/v2"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/kubetick/kubetick/internal/object/behavior"
	"github.com/kubetick/kubetick/internal/traffic/metrics"
	"github.com/kubetick/kubetick/journal"
)

func (l *look) noteRules(pod *corev1.Pod) {
	if l.Kubelet == nil {
		return
	}
	for _, rule := range l.Kubelet.RulesFor(pod) {
		if !slices.Contains(l.rules, rule) {
			l.rules = append(l.rules, rule)
		}
	}
}

// given returns the rules that were noted, and the loads behind the chain that ends in a record.
func (l *look) given(end *journal.Record) (settings []Setting) {
	for _, rule := range l.rules {
		settings = append(settings, Setting{rule.Since, describeRule(rule)})
	}
	for r := end; r != nil && l.Autoscaler != nil; r = causeOf(r) {
		entry, _ := l.store.Get(r.Subject.ID)
		if hpa, ok := entry.Object.(*autoscalingv2.HorizontalPodAutoscaler); ok {
			// A curve that is newer than the decision has replaced the one behind it.
			settings = append(settings, slices.DeleteFunc(l.loadsOf(hpa), func(s Setting) bool { return s.At.After(r.Time()) })...)
			break
		}
	}
	slices.SortStableFunc(settings, func(a, b Setting) int { return a.At.Compare(b.At) })
	return settings
}

func describeRule(rule *behavior.Rule) string {
	var picks, effects []string
	pick := func(set bool, name string, value any) {
		if set {
			picks = append(picks, fmt.Sprint(name, " ", value))
		}
	}
	pick(rule.Image != "", "image", rule.Image)
	pick(rule.Container != "", "container", rule.Container)
	pick(rule.Namespace != "", "namespace", rule.Namespace)
	pick(len(rule.Labels) > 0, "labels", rule.Labels.String())
	pick(rule.Indexes != nil, "indexes", rule.Indexes)
	pick(rule.Attempts != nil, "attempts", rule.Attempts)
	pick(rule.Chance != 0, "chance", rule.Chance)
	if picks == nil {
		picks = []string{"all pods"}
	}
	for _, key := range slices.Sorted(maps.Keys(rule.Settings)) {
		value := rule.Settings[key]
		if key == behavior.Log {
			value = fmt.Sprintf("%.40q", value)
		}
		effects = append(effects, path.Base(key)+" "+value)
	}
	return "Behaviour for " + strings.Join(picks, ", ") + ": " + strings.Join(effects, ", ")
}

func (l *look) loadsOf(hpa *autoscalingv2.HorizontalPodAutoscaler) (settings []Setting) {
	loads, target := l.Autoscaler.Loads(), hpa.Spec.ScaleTargetRef
	add := func(metric, of string, curve metrics.Curve) {
		settings = append(settings, Setting{curve.Start, "Metric " + metric + " of " + of + ": " + describeCurve(metric, curve)})
	}
	addSeries := func(key, metric, of string) {
		for _, series := range loads.Series(key) {
			if series.Metric == metric {
				add(metric, of, series.Curve)
			}
		}
	}
	if kind := l.Server.KindFor(schema.FromAPIVersionAndKind(target.APIVersion, target.Kind).GroupKind()); kind != nil {
		if entry, err := l.Server.Get(kind, hpa.Namespace, target.Name); err == nil {
			for _, load := range loads.Curves(entry.ID) {
				add(load.Metric, kind.Singular+"/"+target.Name, load.Curve)
			}
		}
	}
	for _, m := range hpa.Spec.Metrics {
		if m.Object != nil {
			about := m.Object.DescribedObject
			addSeries(metrics.ObjectKey(hpa.Namespace, about.Kind, about.Name), m.Object.Metric.Name, strings.ToLower(about.Kind)+"/"+about.Name)
		} else if m.External != nil {
			addSeries(metrics.ExternalKey(hpa.Namespace, m.External.Metric.Name), m.External.Metric.Name, "an external source")
		}
	}
	return settings
}

func describeCurve(metric string, curve metrics.Curve) string {
	format := resource.DecimalSI
	if metric == metrics.Memory {
		format = resource.BinarySI
	}
	least, most := curve.Points[0].Milli, curve.Points[0].Milli
	for _, point := range curve.Points {
		least, most = min(least, point.Milli), max(most, point.Milli)
	}
	if least == most {
		return metrics.Quantity(most, format).String()
	}
	return fmt.Sprintf("a curve between %s and %s", metrics.Quantity(least, format), metrics.Quantity(most, format))
}
