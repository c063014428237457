package autoscaler

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"time"

	autoscalingv1 "k8s.io/api/autoscaling/v1"
	autoscalingv2 "k8s.io/api/autoscaling/v2"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/utils/ptr"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/controllers"
	"github.com/kubetick/kubetick/internal/state/equal"
	"github.com/kubetick/kubetick/internal/traffic/metrics"
	"github.com/kubetick/kubetick/journal"
	"github.com/kubetick/kubetick/store"
)

// A pass is one look by one autoscaler.
type pass struct {
	loop  *Autoscaler
	ref   *store.Ref
	hpa   *autoscalingv2.HorizontalPodAutoscaler
	now   time.Time
	loads *metrics.Loads

	kind             *api.Kind
	target           store.ID
	current, present int32 // The target's replicas, in its spec and in its status.
	census           *census

	history
	status         autoscalingv2.HorizontalPodAutoscalerStatus
	warned, warns  []warning // Those of the pass before, and of this one.
	mayChangeAfter time.Time
}

func (a *Autoscaler) runPass(id store.ID) {
	entry, _ := a.env.Store().Get(id)
	hpa, s := entry.Object.(*autoscalingv2.HorizontalPodAutoscaler), a.states.At(id)
	p := &pass{loop: a, ref: entry.Ref, hpa: hpa, now: a.env.Now(), loads: a.loadsBefore(), history: s.history, status: hpa.Status, warned: s.warnings}
	p.status.Conditions = slices.Clone(hpa.Status.Conditions)
	p.catchUp(p.now)
	p.run()
	p.report()

	next := a.states.Edit(id)
	if next.history, next.warnings = p.history, p.warns; next.touched.Equal(p.now) {
		p.holdsUntil(p.now)
	}
	a.schedule(id, time.Time{})
	if until := p.mayChangeAfter; !until.IsZero() {
		if !until.After(p.now) {
			until = p.now.Add(1)
		}
		a.wakeBy(id, until)
	}
}

// holdsUntil notes a time from which the same objects may lead to another result. The zero time is never.
func (p *pass) holdsUntil(t time.Time) { p.mayChangeAfter = controllers.Earliest(p.mayChangeAfter, t) }

func (p *pass) run() {
	scale, err := p.findTarget()
	if err != nil {
		p.warn(failedScale, err.Error())
		p.set(able(no, failedScale.Name, "the HPA controller was unable to get the target's current scale: "+err.Error()))
		return
	}
	p.set(gotScale)
	p.current, p.present = scale.Spec.Replicas, scale.Status.Replicas
	p.status.CurrentReplicas, p.status.CurrentMetrics = p.current, nil
	if p.recommended == nil { // So a new autoscaler waits out its window before it scales down.
		p.recommended = []mark{{p.now, p.current}}
	}
	switch least, most := *p.hpa.Spec.MinReplicas, p.hpa.Spec.MaxReplicas; {
	case p.current == 0:
		p.set(disabled)
		p.status.DesiredReplicas = 0
	case p.current > most:
		p.rescale(most, rescaledIntoRange.Text("Current number of replicas above Spec.MaxReplicas", most, p.current, least, most))
	case p.current < least:
		p.rescale(least, rescaledIntoRange.Text("Current number of replicas below Spec.MinReplicas", least, p.current, least, most))
	default:
		p.followMetrics(scale.Status.Selector)
	}
}

func (p *pass) findTarget() (scale *autoscalingv1.Scale, err error) {
	ref := p.hpa.Spec.ScaleTargetRef
	kind := schema.FromAPIVersionAndKind(ref.APIVersion, ref.Kind).GroupKind()
	if p.kind = p.loop.env.Server.KindFor(kind); p.kind == nil {
		return nil, &meta.NoKindMatchError{GroupKind: kind}
	}
	if !p.kind.HasScale {
		return nil, errors.New("the server could not find the requested resource")
	}
	target, exists := p.loop.targetBefore(p.kind, p.hpa.Namespace, ref.Name)
	if !exists {
		return nil, apierrors.NewNotFound(p.kind.GroupResource(), ref.Name)
	}
	p.target = target.ID
	s := p.loop.states.Edit(p.ref.ID)
	if version := target.Object.GetResourceVersion(); s.scale == nil || s.scale.ResourceVersion != version {
		s.scale, err = p.kind.Scale(target.Object)
	}
	return s.scale, err
}

func (p *pass) followMetrics(selector string) {
	err := p.findPods(selector)
	var ask proposal
	if err == nil {
		ask, err = p.highestProposal()
	}
	if err != nil {
		p.warn(failedCompute, err.Error())
		return
	}
	p.set(active(yes, "ValidMetricFound", "the HPA was able to successfully calculate a replica count from "+ask.source))
	size, until := p.stabilize(p.hpa.Spec.Behavior, p.current, ask.replicas, p.now)
	switch p.holdsUntil(until); {
	case size == ask.replicas:
		p.set(readyForNew)
	case p.hpa.Spec.Behavior != nil && ask.replicas >= p.current:
		p.set(heldDown)
	default:
		p.set(heldUp)
	}
	size, limit := p.limit(size)
	if p.set(limit); size == p.current {
		p.status.DesiredReplicas = size
		return
	}
	var reason string
	if ask.replicas > p.current {
		reason = ask.source + " above target"
	} else if ask.replicas < p.current {
		reason = "All metrics below target"
	}
	p.rescale(size, rescaledByMetric.Text(reason, size, p.current, replicas(float64(ask.ratio*100)-0.5), ask.replicas))
}

func (p *pass) findPods(selector string) (err error) {
	refuse := func(reason *journal.Reason, message string) error {
		p.warn(reason, message)
		p.set(active(no, reason.Name, message))
		return errors.New(message)
	}
	if selector == "" {
		err = errors.New("selector is required")
		p.warn(selectorRequired, err.Error())
		p.set(noSelector)
		return err
	}
	if p.census, err = p.loop.censusOf(p.ref, selector); err != nil {
		return refuse(selectorInvalid, "couldn't convert selector into a corresponding internal selector object: "+err.Error())
	}
	if p.holdsUntil(p.census.until); len(p.census.selecting) > 1 {
		return refuse(selectorShared, fmt.Sprintf("pods by selector %s are controlled by multiple HPAs: %v", selector, p.loop.namesOf(p.census.selecting)))
	}
	return nil
}

func (a *Autoscaler) namesOf(ids []store.ID) (names []string) {
	for _, id := range ids {
		entry, exists := a.env.Store().Get(id)
		if !exists {
			entry.Ref = a.before.departed.At(id)
		}
		names = append(names, entry.Namespace+"/"+entry.Name)
	}
	return names
}

// highestProposal fails if no metric can be read, or if one cannot and the others ask for fewer pods.
func (p *pass) highestProposal() (highest proposal, err error) {
	if p.loop.env.Store().Foreign(p.ref.UID) && !p.hasLoad() {
		p.status.CurrentMetrics = p.hpa.Status.CurrentMetrics
		return proposal{replicas: p.current, ratio: 1, source: "the dump, as no load is given"}, nil
	}
	specs := p.hpa.Spec.Metrics
	p.status.CurrentMetrics = make([]autoscalingv2.MetricStatus, len(specs))
	var faults []fault
	for i := range specs {
		ask, status, f := p.measure(&specs[i])
		if f.err != nil {
			p.warn(f.reason, f.err.Error())
			faults = append(faults, f)
			continue
		}
		if p.status.CurrentMetrics[i] = status; highest.replicas == 0 || ask.replicas > highest.replicas {
			highest = ask
		}
	}
	if len(faults) == 0 || highest.replicas >= p.current {
		return highest, nil
	}
	first := faults[0]
	p.set(active(no, first.reason.Name, "the HPA was unable to compute the replica count: "+first.err.Error()))
	return highest, fmt.Errorf("invalid metrics (%d invalid out of %d), first error is: failed to get %s metric value: %w", len(faults), len(specs), first.subject, first.err)
}

// limit keeps a size within the autoscaler's range and rate. With no behavior, a pass may double the pods or make them four.
func (p *pass) limit(size int32) (int32, condition) {
	spec, floor, ceiling := &p.hpa.Spec, int32(0), replicas(max(2*float64(p.current), 4))
	var until time.Time
	if spec.Behavior != nil && size > p.current {
		ceiling, until = p.reach(spec.Behavior.ScaleUp, +1, p.current, p.now)
	} else if spec.Behavior != nil && size < p.current {
		floor, until = p.reach(spec.Behavior.ScaleDown, -1, p.current, p.now)
	}
	switch p.holdsUntil(until); {
	case size > ceiling && ceiling < spec.MaxReplicas:
		return ceiling, upTooFast
	case size > spec.MaxReplicas:
		return spec.MaxReplicas, tooMany
	case size < floor && floor > *spec.MinReplicas:
		return floor, downTooFast
	case size < *spec.MinReplicas:
		return *spec.MinReplicas, tooFew
	}
	return size, withinRange
}

func (p *pass) rescale(size int32, note journal.Note) {
	env := p.loop.env
	p.holdsUntil(p.now)
	if _, err := env.Server.UpdateScale(p.kind, p.target, &autoscalingv1.Scale{Spec: autoscalingv1.ScaleSpec{Replicas: size}}, p.options(note)); err != nil {
		p.warn(failedRescale, fmt.Sprintf("New size: %d; reason: %s; error: %v", size, note.Text, err))
		p.set(able(no, "FailedUpdateScale", "the HPA controller was unable to update the target scale: "+err.Error()))
		return
	}
	p.set(able(yes, "SucceededRescale", "the HPA controller was able to update the target scale to "+strconv.Itoa(int(size))))
	p.status.DesiredReplicas, p.status.LastScaleTime = size, ptr.To(env.Stamp())
	p.rescaled(p.hpa.Spec.Behavior, size-p.current, p.now)
}

// options are those of a write on the autoscaler's behalf, which its own last change caused.
func (p *pass) options(note journal.Note) api.Options {
	o := p.loop.env.Options(note)
	o.Subject, o.Cause = p.ref, p.loop.env.Server.Journal().Latest(p.ref.ID)
	for o.Cause != nil && o.Cause.Actor == o.Manager {
		o.Cause = o.Cause.Cause
	}
	return o
}

func (p *pass) warn(reason *journal.Reason, text string) {
	w := warning{reason.Name, text}
	if p.warns = append(p.warns, w); !slices.Contains(p.warned, w) {
		p.loop.env.Server.Record(p.ref, p.options(reason.Text(text)))
	}
}

func (p *pass) set(c condition) {
	sameType := func(other condition) bool { return other.Type == c.Type }
	c.LastTransitionTime = p.loop.env.Stamp()
	if at := slices.IndexFunc(p.hpa.Status.Conditions, sameType); at >= 0 && p.hpa.Status.Conditions[at].Status == c.Status {
		c.LastTransitionTime = p.hpa.Status.Conditions[at].LastTransitionTime
	}
	if at := slices.IndexFunc(p.status.Conditions, sameType); at >= 0 {
		p.status.Conditions[at] = c
	} else {
		p.status.Conditions = append(p.status.Conditions, c)
	}
}

func (p *pass) report() {
	if equal.Deep(&p.status, &p.hpa.Status) {
		return
	}
	next, o := *p.hpa, p.options(journal.Note{})
	next.Status, o.Subresource = p.status, "status"
	if _, err := p.loop.env.Server.Update(p.ref.ID, &next, o); err != nil {
		p.warn(failedStatus, err.Error())
	}
}
