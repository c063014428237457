package endpoints

import (
	"maps"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/controllers"
	"github.com/kubetick/kubetick/internal/object/owned"
	"github.com/kubetick/kubetick/store"
)

// MirrorLoop copies into EndpointSlices the Endpoints of Services that have no selector.
var MirrorLoop = controllers.Definition{
	Name: "endpointslice-mirroring", Actor: "endpoint-slice-mirroring-controller", Watches: []*api.Kind{api.Services, api.Endpoints, api.EndpointSlices},
	New: func(env *controllers.Env) controllers.Loop { return &mirrorLoop{env} },
}

const (
	mirrorManager = "endpointslicemirroring-controller.k8s.io"
	leaderLock    = "control-plane.alpha.kubernetes.io/leader"
)

// A mirrorLoop's keys are Endpoints. They own their slices, which the garbage collector deletes with them.
type mirrorLoop struct {
	env *controllers.Env
}

func (*mirrorLoop) Fork(env *controllers.Env) controllers.Loop { return &mirrorLoop{env} }

func (l *mirrorLoop) Observe(change *api.Change) {
	switch change.Kind {
	case api.Services:
		l.enqueue(change.Namespace, change.Name)
	case api.EndpointSlices:
		for _, name := range servicesOfSlice(change, mirrorManager) {
			l.enqueue(change.Namespace, name)
		}
	default:
		if !change.Deleted() && l.lacksSelector(change.Ref) {
			l.env.Enqueue(change.ID)
		}
	}
}

func (l *mirrorLoop) enqueue(namespace, name string) {
	if entry, exists := l.env.Store().Find(api.Endpoints.Collection, namespace, name); exists {
		l.env.Enqueue(entry.ID)
	}
}

func (l *mirrorLoop) lacksSelector(endpoints *store.Ref) bool {
	_, service := findService(l.env, endpoints.Namespace, endpoints.Name)
	return service != nil && len(service.Spec.Selector) == 0
}

func (l *mirrorLoop) Reconcile(id store.ID) (never time.Time, err error) {
	entry, _ := l.env.Store().Get(id)
	source, exists := entry.Object.(*legacy)
	if !exists || source.DeletionTimestamp != nil {
		return never, nil
	}
	existing := managedSlices(l.env, entry.Ref, mirrorManager)
	var wanted []*discoveryv1.EndpointSlice
	if _, lock := source.Annotations[leaderLock]; !lock && source.Labels[discoveryv1.LabelSkipMirror] != "true" && l.lacksSelector(entry.Ref) {
		wanted = mirrorsOf(source)
	}
	slices.SortFunc(existing, func(a, b store.Entry) int { return int(a.ID) - int(b.ID) })
	for _, slice := range wanted {
		var old store.Entry
		if at := slices.IndexFunc(existing, func(e store.Entry) bool {
			return e.Controller == id && e.Object.(*discoveryv1.EndpointSlice).AddressType == slice.AddressType
		}); at >= 0 {
			old = existing[at]
			existing = slices.Delete(existing, at, at+1)
		}
		if _, err := putSlice(l.env, old, slice); err != nil {
			return never, worthRetrying(err)
		}
	}
	for _, unused := range existing {
		if err := l.env.Delete(unused.ID, freedSlice.Note()); err != nil {
			return never, err
		}
	}
	return never, nil
}

// mirrorsOf returns a slice for each subset and address family, with the subset's first 1,000 addresses, ready ones first.
func mirrorsOf(source *legacy) (mirrors []*discoveryv1.EndpointSlice) {
	meta := metav1.ObjectMeta{
		Namespace: source.Namespace, GenerateName: source.Name + "-", OwnerReferences: owned.By(source),
		Labels: map[string]string{}, Annotations: map[string]string{},
	}
	maps.Copy(meta.Labels, source.Labels)
	maps.Copy(meta.Labels, sliceLabels(source.Name, mirrorManager))
	maps.Copy(meta.Annotations, source.Annotations)
	delete(meta.Annotations, corev1.LastAppliedConfigAnnotation)
	delete(meta.Annotations, corev1.EndpointsLastChangeTriggerTime)
	for _, s := range source.Subsets {
		families := map[discoveryv1.AddressType]*discoveryv1.EndpointSlice{}
		addresses := slices.Concat(s.Addresses, s.NotReadyAddresses)
		for i, address := range addresses[:min(len(addresses), capacity)] {
			family := discoveryv1.AddressTypeIPv4
			if strings.Contains(address.IP, ":") {
				family = discoveryv1.AddressTypeIPv6
			}
			if families[family] == nil {
				families[family] = &discoveryv1.EndpointSlice{ObjectMeta: meta, AddressType: family, Ports: slicePorts(s.Ports)}
				mirrors = append(mirrors, families[family])
			}
			families[family].Endpoints = append(families[family].Endpoints, discoveryv1.Endpoint{
				Addresses: []string{address.IP}, Conditions: discoveryv1.EndpointConditions{Ready: flag(i < len(s.Addresses))},
				Hostname: pointer(address.Hostname), NodeName: address.NodeName, TargetRef: address.TargetRef,
			})
		}
	}
	return mirrors
}
