package volume

import (
	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/internal/object/volumes"
	"github.com/kubetick/kubetick/journal"
	"github.com/kubetick/kubetick/store"
)

var homed = &journal.Reason{Name: "Homed", PlainText: true, Message: "Tied volume {name} to {text}", Why: "the first pod that uses it is there"}

// find returns an object by name, or nil.
func find[T store.Object](s *store.Store, kind *api.Kind, namespace, name string) (obj T, id store.ID) {
	if entry, exists := s.Find(kind.Collection, namespace, name); exists {
		return entry.Object.(T), entry.ID
	}
	return obj, 0
}

// homeless returns a claim's volume, if kubetick has made it and any node can still reach it.
func homeless(s *store.Store, namespace, claim string) (volume, bool) {
	c, _ := find[*corev1.PersistentVolumeClaim](s, api.PersistentVolumeClaims, namespace, claim)
	if c == nil || c.Status.Phase != corev1.ClaimBound {
		return volume{}, false
	}
	v, id := find[*corev1.PersistentVolume](s, api.PersistentVolumes, "", c.Spec.VolumeName)
	return volume{v, id}, v != nil && v.Spec.NodeAffinity == nil && volumes.Made(v)
}

// homeOn returns the affinity that a pod on a node gives a volume, or nil.
func (v volume) homeOn(s *store.Store, nodeName string) *corev1.VolumeNodeAffinity {
	node, _ := find[*corev1.Node](s, api.Nodes, "", nodeName)
	if node == nil {
		return nil
	}
	class, _ := find[*storagev1.StorageClass](s, api.StorageClasses, "", v.Spec.StorageClassName)
	return volumes.Home(v.PersistentVolume, class, node)
}

// Home ties the volume of a claim that was bound at once to where its first pod is. That is where the default
// class of a real cloud, which waits for the pod, would have made it. The scheduler calls it before it places another pod.
func Home(server *api.Server, namespace, claim, node string, o api.Options) error {
	v, ok := homeless(server.Store(), namespace, claim)
	if !ok {
		return nil
	}
	next := *v.PersistentVolume
	if next.Spec.NodeAffinity = v.homeOn(server.Store(), node); next.Spec.NodeAffinity == nil {
		return nil
	}
	where := next.Spec.NodeAffinity.Required.NodeSelectorTerms[0].MatchExpressions[0]
	o.Note = homed.Text(where.Key + "=" + where.Values[0])
	_, err := server.Update(v.id, &next, o)
	return err
}

// home serves the pods that came with a node, and so passed the scheduler by.
func (l *loop) home(c claim) error {
	if _, ok := homeless(l.env.Store(), c.Namespace, c.Name); !ok {
		return nil
	}
	if pod := l.firstUser(c.PersistentVolumeClaim); pod != nil {
		return Home(l.env.Server, c.Namespace, c.Name, pod.Spec.NodeName, l.env.Options(journal.Note{}))
	}
	return nil
}
