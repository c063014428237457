package system_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/watch"

	"github.com/kubetick/kubetick"
	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/internal/locking/access"
	"github.com/kubetick/kubetick/internal/object/pods"
	"github.com/kubetick/kubetick/selector"
	"github.com/kubetick/kubetick/store"
)

// checkIndexes asks the indexes about all that some changes have touched, in the old version and the new.
func (w snapshot) checkIndexes(c *kubetick.Cluster, changes []store.Change) {
	require.NoError(w, access.Write(c, func(s *api.Server) error {
		for _, change := range changes {
			for _, obj := range []store.Object{change.Old, change.Object} {
				if obj != nil {
					w.checkIndexesOf(s.Store(), obj)
				}
			}
		}
		return nil
	}))
}

func (w snapshot) checkIndexesOf(s *store.Store, obj store.Object) {
	for _, ref := range obj.GetOwnerReferences() {
		expectFound(w, "owner", slices.Collect(s.Dependents(s.IDOf(ref.UID))), func(other store.Object) bool {
			return slices.ContainsFunc(other.GetOwnerReferences(), func(r metav1.OwnerReference) bool { return r.UID == ref.UID })
		})
	}
	pod, isPod := obj.(*corev1.Pod)
	if !isPod {
		return
	}
	q := store.Query{Collection: api.Pods.Collection, Index: pods.ByNode, Key: pod.Spec.NodeName}
	expectFound(w, "node", s.List(q), func(other *corev1.Pod) bool { return other.Spec.NodeName == pod.Spec.NodeName })

	text := []string{"app=" + pod.Labels["app"], "app notin (a),pod-template-hash", "app in (a,b),!job-name", "!app"}[s.Version()%4]
	ours, err := selector.Parse(text)
	require.NoError(w, err)
	theirs, err := labels.Parse(text)
	require.NoError(w, err)
	q = store.Query{Collection: api.Pods.Collection, Namespace: pod.Namespace, Labels: ours}
	expectFound(w, "label", s.List(q), func(other *corev1.Pod) bool {
		return other.Namespace == pod.Namespace && theirs.Matches(labels.Set(other.Labels))
	})
}

func expectFound[T store.Object](w snapshot, index string, found []store.Entry, belongs func(T) bool) {
	wanted := where(w, belongs)
	for _, obj := range wanted {
		w.expect(slices.ContainsFunc(found, func(e store.Entry) bool { return e.Object == store.Object(obj) }), obj, "the %s index lacks it", index)
	}
	if len(found) > len(wanted) {
		w.Fatalf("the %s index has %d objects for %v", index, len(found), versionsOf(wanted))
	}
}

// A podView is what a watch has told of the pods that it picks.
type podView struct {
	name     string
	picks    func(*corev1.Pod) bool
	watcher  *kubetick.Watcher[corev1.Pod]
	versions map[types.UID]string
}

func watchPods(t *testing.T, c *kubetick.Cluster) (views []*podView) {
	add := func(name string, picks func(*corev1.Pod) bool, options ...kubetick.ListOption) {
		watcher, err := kubetick.Watch[corev1.Pod](t.Context(), c, options...)
		require.NoError(t, err)
		views = append(views, &podView{name, picks, watcher, map[types.UID]string{}})
	}
	everywhere := kubetick.AllNamespaces()
	add("all", func(*corev1.Pod) bool { return true }, everywhere)
	add("label", func(p *corev1.Pod) bool { return p.Namespace == "default" && p.Labels["app"] == "a" }, kubetick.Labels("app=a"))
	add("negated label", func(p *corev1.Pod) bool { return p.Labels["app"] != "a" }, everywhere, kubetick.Labels("app!=a"))
	add("field", func(p *corev1.Pod) bool { return p.Spec.NodeName == "node-1" && p.Status.Phase != corev1.PodRunning },
		everywhere, kubetick.Fields("spec.nodeName=node-1,status.phase!=Running"))
	add("name", func(p *corev1.Pod) bool { return p.Namespace == "default" && p.Name == "a-0" }, kubetick.Fields("metadata.name=a-0"))
	return views
}

func (v *podView) check(w snapshot) {
	events, err := v.watcher.Drain()
	require.NoError(w, err)
	for _, event := range events {
		pod := event.Object
		was, known := v.versions[pod.UID]
		w.expect(known != (event.Type == watch.Added) && was != pod.ResourceVersion, pod, "the %s watch has it %s after version %q", v.name, event.Type, was)
		if v.versions[pod.UID] = pod.ResourceVersion; event.Type == watch.Deleted {
			delete(v.versions, pod.UID)
		}
	}
	picked := where(w, v.picks)
	for _, pod := range picked {
		if seen := v.versions[pod.UID]; seen != pod.ResourceVersion {
			w.Fatalf("the %s watch has %s at version %q", v.name, describe(pod), seen)
		}
	}
	if len(v.versions) > len(picked) {
		w.Fatalf("the %s watch has %v for %v", v.name, v.versions, versionsOf(picked))
	}
}
