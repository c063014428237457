package whatif

import (
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/store"
)

func (m *Meter) observeOwner(change *api.Change) {
	id, known := m.owners.Get(change.ID)
	if !known || !change.Deleted() && change.Controller != change.OldController {
		id = m.assign(change, id)
	}
	t := m.edit(id)
	if t.id == change.ID {
		t.observe(change, !known)
	}
	if change.Kind == api.Jobs {
		m.observeJob(change, t)
	}
	if change.Deleted() {
		m.owners.Delete(change.ID)
	}
}

// tallyNamed finds or makes the tally of a target.
func (m *Meter) tallyNamed(kind *api.Kind, namespace, target string) (id tallyID, isNew bool) {
	name := namespace + "/" + target
	if id, _ = m.byName.Get(name); id != 0 {
		return id, false
	}
	id = tallyID(m.tallies.Len() + 1)
	m.byName.Set(name, id)
	m.tallies.Set(id, tally{kind: kind, namespace: namespace, target: target, since: m.now, availability: availability{lowest: 100, lowestAt: m.started}})
	return id, true
}

// assign finds the tally that an object counts in: its Deployment's or CronJob's, or else its own.
func (m *Meter) assign(change *api.Change, was tallyID) tallyID {
	id := m.owners.At(change.Controller)
	parent := m.tallies.At(id).kind
	if part := change.Kind == api.ReplicaSets && parent == api.Deployments || change.Kind == api.Jobs && parent == api.CronJobs; !part {
		id, _ = m.tallyNamed(change.Kind, change.Namespace, change.Kind.Singular+"/"+change.Name)
		m.edit(id).id = change.ID
	}
	if was != 0 && was != id && m.tallies.At(was).id == change.ID { // It has been adopted.
		m.edit(was).forget(m.now)
	}
	m.owners.Set(change.ID, id)
	for child := range m.server.Store().Dependents(change.ID) {
		if share, known := m.pods.Get(child.ID); known && child.Controller == change.ID {
			share.tally = id
			m.setShare(child.ID, share)
		}
	}
	return id
}

// tallyOf returns the tally of a pod's controller, which may be of a kind that kubetick does not simulate, and need not exist.
func (m *Meter) tallyOf(entry store.Entry, pod *corev1.Pod) tallyID {
	if id := m.owners.At(entry.Controller); id != 0 {
		return id
	}
	ref := metav1.GetControllerOfNoCopy(pod)
	if ref == nil || ref.APIVersion == "v1" || ref.APIVersion == "apps/v1" || ref.APIVersion == "batch/v1" {
		return 0
	}
	id, isNew := m.tallyNamed(nil, pod.Namespace, strings.ToLower(ref.Kind)+"/"+ref.Name)
	t := m.edit(id)
	if isNew {
		t.sizeGuessed, t.labels[1] = true, pod.Labels
	}
	if owner, exists := m.server.Store().Get(entry.Controller); exists {
		m.owners.Set(owner.ID, id)
		m.observeOtherOwner(t, owner, false)
	}
	return id
}

// observeOtherOwner reads the size of an owner that kubetick does not simulate, if it states one.
func (m *Meter) observeOtherOwner(t *tally, owner store.Entry, deleted bool) {
	if deleted {
		m.owners.Delete(owner.ID)
	}
	if deleted || owner.Object.GetDeletionTimestamp() != nil {
		t.forget(m.now)
		return
	}
	t.labels[0] = owner.Object.GetLabels()
	size, stated := int64(0), false
	if kind := m.server.KindIn(owner.Collection); kind.HasScale {
		if scale, err := kind.Scale(owner.Object); err == nil {
			size, stated = int64(scale.Spec.Replicas), true
		}
	} else if custom, ok := owner.Object.(*unstructured.Unstructured); ok {
		size, stated, _ = unstructured.NestedInt64(custom.Object, "spec", "replicas")
	}
	if t.sizeGuessed = !stated; stated {
		t.desired = int(max(size, 0))
	}
}
