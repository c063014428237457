package disruption

import (
	"fmt"
	"math"

	appsv1 "k8s.io/api/apps/v1"
	policyv1 "k8s.io/api/policy/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/store"
)

func needsScale(spec *policyv1.PodDisruptionBudgetSpec) bool {
	return spec.MaxUnavailable != nil || spec.MinAvailable != nil && spec.MinAvailable.Type == intstr.String
}

// expectations returns how many pods a budget expects, and how many of them must
// be healthy. Both percentages round up: of 7 pods, 50% available is 4 and 10% unavailable is 1.
func (l *loop) expectations(id store.ID, budget *policyv1.PodDisruptionBudget) (expected, desired int32, err error) {
	spec := &budget.Spec
	if !needsScale(spec) {
		if spec.MinAvailable == nil {
			return 0, 0, nil
		}
		return l.tallies.At(id).pods, spec.MinAvailable.IntVal, nil
	}
	if expected, err = l.totalScale(id, budget); err != nil {
		return 0, 0, err
	}
	if spec.MaxUnavailable != nil {
		spare, err := intstr.GetScaledValueFromIntOrPercent(spec.MaxUnavailable, int(expected), true)
		return expected, max(expected-int32(spare), 0), err
	}
	needed, err := intstr.GetScaledValueFromIntOrPercent(spec.MinAvailable, int(expected), true)
	return expected, int32(needed), err
}

// totalScale adds up the replicas that the controllers of a budget's pods ask for.
func (l *loop) totalScale(id store.ID, budget *policyv1.PodDisruptionBudget) (int32, error) {
	var total int64
	counted := map[store.ID]bool{}
	for _, s := range l.sharesOf(id) {
		owner, ok := l.env.Store().Get(s.owner)
		if !ok || owner.Namespace != budget.Namespace {
			return 0, l.whyOwnerless(budget, s.owner)
		}
		if _, isSet := owner.Object.(*appsv1.ReplicaSet); isSet {
			if above, ok := l.env.Store().Get(owner.Controller); ok && above.Collection == api.Deployments.Collection {
				owner = above
			}
		}
		if counted[owner.ID] {
			continue
		}
		kind := l.env.Server.KindIn(owner.Collection)
		if !kind.HasScale {
			return 0, notScalable(kind)
		}
		scale, err := kind.Scale(owner.Object)
		if err != nil {
			return 0, err
		}
		counted[owner.ID], total = true, total+int64(scale.Spec.Replicas)
	}
	return int32(min(total, math.MaxInt32)), nil
}

func notScalable(kind *api.Kind) error {
	return fmt.Errorf("%s does not implement the scale subresource", kind.GroupResource())
}

// whyOwnerless returns the error for a budget's first pod whose controller does not exist.
func (l *loop) whyOwnerless(budget *policyv1.PodDisruptionBudget, owner store.ID) error {
	var name string
	for pod := range l.env.Store().Select(podsOf(budget)) {
		ref := metav1.GetControllerOfNoCopy(pod.Object)
		if ref == nil || pod.Controller != owner {
			continue
		}
		gvk := schema.FromAPIVersionAndKind(ref.APIVersion, ref.Kind)
		if kind := l.env.Server.KindFor(gvk.GroupKind()); kind == nil {
			return &meta.NoKindMatchError{GroupKind: gvk.GroupKind(), SearchedVersions: []string{gvk.Version}}
		} else if !kind.HasScale {
			return notScalable(kind)
		}
		name = pod.Name
		break
	}
	return fmt.Errorf("found no controllers for pod %q", name)
}
