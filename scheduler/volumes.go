package scheduler

import (
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	suits "github.com/kubetick/kubetick/internal/object/nodes"
	"github.com/kubetick/kubetick/internal/object/volumes"
	"github.com/kubetick/kubetick/internal/object/wellknown"
	"github.com/kubetick/kubetick/internal/state/cow"
	"github.com/kubetick/kubetick/selector"
	"github.com/kubetick/kubetick/store"
)

const noProvisioner = "kubernetes.io/no-provisioner"

type claim struct {
	*corev1.PersistentVolumeClaim
	id store.ID
}

type storage struct {
	claims    cow.Map[string, claim]
	users     cow.Map[string, int32] // How many placed pods use each claim.
	classes   cow.Map[string, *storagev1.StorageClass]
	volumeIDs cow.Map[string, store.ID]
	volumes   cow.Table[store.ID, *corev1.PersistentVolume]
	offers    cow.Groups[string, store.ID] // Volumes by the claim that they are kept for, or else by class.
}

func (s *storage) clone() storage {
	return storage{s.claims.Clone(), s.users.Clone(), s.classes.Clone(), s.volumeIDs.Clone(), s.volumes.Clone(), s.offers.Clone()}
}

func claimKey(namespace, name string) string { return namespace + "/" + name }

func offerKey(volume *corev1.PersistentVolume) string {
	if ref := volume.Spec.ClaimRef; ref != nil {
		return claimKey(ref.Namespace, ref.Name)
	}
	return volume.Spec.StorageClassName
}

// observe returns the claim that a change concerns, if it is only one.
func (s *storage) observe(id store.ID, obj store.Object, exists bool) (key string) {
	switch o := obj.(type) {
	case *corev1.PersistentVolumeClaim:
		key = claimKey(o.Namespace, o.Name)
		keep(&s.claims, key, claim{o, id}, exists)
	case *storagev1.StorageClass:
		keep(&s.classes, o.Name, o, exists)
	case *corev1.PersistentVolume:
		keep(&s.volumeIDs, o.Name, id, exists)
		if old, ok := s.volumes.Delete(id); ok {
			s.offers.Delete(offerKey(old), id)
		}
		if exists {
			s.volumes.Set(id, o)
			s.offers.Add(offerKey(o), id)
		}
		if o.Spec.ClaimRef != nil {
			key = offerKey(o)
		}
	}
	return key
}

// exclusive reports whether only one pod at a time may use a claim.
func (s *storage) exclusive(key string) bool {
	c, found := s.claims.Get(key)
	return found && slices.Contains(c.Spec.AccessModes, corev1.ReadWriteOncePod)
}

func (s *storage) use(key string, sign int32) {
	users, _ := s.users.Get(key)
	keep(&s.users, key, users+sign, users+sign > 0)
}

// needs are what a pod's claims ask of a node.
type needs struct {
	exclusive []string // ReadWriteOncePod claims.
	bound     []*corev1.PersistentVolume
	unbound   []unbound
}

// An unbound claim waits for its first consumer.
type unbound struct {
	claim
	class   *storagev1.StorageClass
	volumes []store.ID // Those that would do, smallest first.
}

// isEphemeral reports whether a claim is that of an ephemeral volume of a pod, which may be nil.
func isEphemeral(pod *corev1.Pod, claim string) bool {
	return pod != nil && slices.ContainsFunc(pod.Spec.Volumes, func(v corev1.Volume) bool { return v.Ephemeral != nil && volumes.ClaimName(pod, &v) == claim })
}

// needsOf resolves a pod's claims, or says why no node will do. The maker is the pod, if it has ephemeral volumes.
func (s *storage) needsOf(keys []string, maker *corev1.Pod) (n needs, obstacle string) {
	for i, key := range keys {
		c, found := s.claims.Get(key)
		switch _, name, _ := strings.Cut(key, "/"); {
		case !found && isEphemeral(maker, name):
			return n, fmt.Sprintf("waiting for ephemeral volume controller to create the persistentvolumeclaim %q", name)
		case !found:
			return n, fmt.Sprintf("persistentvolumeclaim %q not found", name)
		case c.Status.Phase == corev1.ClaimLost:
			return n, fmt.Sprintf("persistentvolumeclaim %q bound to non-existent persistentvolume %q", name, c.Spec.VolumeName)
		case c.DeletionTimestamp != nil:
			return n, fmt.Sprintf("persistentvolumeclaim %q is being deleted", name)
		case isEphemeral(maker, name) && !metav1.IsControlledBy(c.PersistentVolumeClaim, maker):
			return n, volumes.NotOwned(maker, name)
		case slices.Contains(keys[:i], key):
			continue
		case s.exclusive(key):
			n.exclusive = append(n.exclusive, key)
		}
		id, _ := s.volumeIDs.Get(c.Spec.VolumeName)
		class, _ := s.classes.Get(ptr.Deref(c.Spec.StorageClassName, ""))
		switch volume := s.volumes.At(id); {
		case volume != nil && c.Status.Phase == corev1.ClaimBound:
			n.bound = append(n.bound, volume)
		case c.Spec.VolumeName == "" && volumes.Delayed(class):
			n.unbound = append(n.unbound, unbound{c, class, s.volumesFor(key, c, class)})
		default:
			obstacle = "pod has unbound immediate PersistentVolumeClaims"
		}
	}
	slices.SortStableFunc(n.unbound, func(a, b unbound) int {
		return a.Spec.Resources.Requests.Storage().Cmp(*b.Spec.Resources.Requests.Storage())
	})
	return n, obstacle
}

func (s *storage) volumesFor(key string, c claim, class *storagev1.StorageClass) (suitable []store.ID) {
	for id := range s.offers.Members(key) {
		if uid := s.volumes.At(id).Spec.ClaimRef.UID; uid == "" || uid == c.UID {
			return []store.ID{id}
		}
	}
	var wanted selector.Selector
	if c.Spec.Selector != nil {
		wanted = selector.FromLabelSelector(c.Spec.Selector)
	}
	for id := range s.offers.Members(class.Name) {
		v := s.volumes.At(id)
		if v.DeletionTimestamp == nil && wanted.Matches(v.Labels) && v.Spec.Capacity.Storage().Cmp(*c.Spec.Resources.Requests.Storage()) >= 0 &&
			ptr.Deref(v.Spec.VolumeMode, corev1.PersistentVolumeFilesystem) == ptr.Deref(c.Spec.VolumeMode, corev1.PersistentVolumeFilesystem) &&
			!slices.ContainsFunc(c.Spec.AccessModes, func(mode corev1.PersistentVolumeAccessMode) bool { return !slices.Contains(v.Spec.AccessModes, mode) }) {
			suitable = append(suitable, id)
		}
	}
	slices.SortStableFunc(suitable, func(a, b store.ID) int {
		return s.volumes.At(a).Spec.Capacity.Storage().Cmp(*s.volumes.At(b).Spec.Capacity.Storage())
	})
	return suitable
}

func (n *needs) check(s *storage, node *corev1.Node) verdict {
	for _, key := range n.exclusive {
		if _, used := s.users.Get(key); used {
			return claimInUse
		}
	}
	elsewhere := slices.ContainsFunc(n.bound, func(v *corev1.PersistentVolume) bool { return !reaches(node, v) })
	switch lacking := len(n.bindings(s, node)) < len(n.unbound); {
	case elsewhere && lacking:
		return volumeElsewhereAndNoVolume
	case elsewhere:
		return volumeElsewhere
	case lacking:
		return noVolume
	case slices.ContainsFunc(n.bound, func(v *corev1.PersistentVolume) bool { return !sameZone(node, v) }):
		return wrongZone
	default:
		return fits
	}
}

// bindings returns a binding for each unbound claim that can have a volume on a node.
func (n *needs) bindings(s *storage, node *corev1.Node) (made []Binding) {
	for _, u := range n.unbound {
		selected, asked := u.Annotations[wellknown.SelectedNode]
		at := slices.IndexFunc(u.volumes, func(id store.ID) bool {
			return reaches(node, s.volumes.At(id)) && !slices.ContainsFunc(made, func(b Binding) bool { return b.Volume == id })
		})
		switch {
		case at >= 0 && !asked:
			made = append(made, Binding{u.id, u.volumes[at]})
		case (!asked || selected == node.Name) && provisions(u.class, node):
			made = append(made, Binding{Claim: u.id})
		}
	}
	return made
}

func reaches(node *corev1.Node, volume *corev1.PersistentVolume) bool {
	return volume.Spec.NodeAffinity == nil || suits.MeetsAny(volume.Spec.NodeAffinity.Required, node)
}

func provisions(class *storagev1.StorageClass, node *corev1.Node) bool {
	allows := func(term corev1.TopologySelectorTerm) bool {
		return !slices.ContainsFunc(term.MatchLabelExpressions, func(e corev1.TopologySelectorLabelRequirement) bool {
			value, ok := node.Labels[e.Key]
			return !ok || !slices.Contains(e.Values, value)
		})
	}
	return class.Provisioner != noProvisioner && (len(class.AllowedTopologies) == 0 || slices.ContainsFunc(class.AllowedTopologies, allows))
}

// zoneLabels pairs each label that places a volume with the one that may stand in for it on a node.
var zoneLabels = [...][2]string{
	{corev1.LabelTopologyZone, corev1.LabelTopologyZone},
	{corev1.LabelTopologyRegion, corev1.LabelTopologyRegion},
	{corev1.LabelFailureDomainBetaZone, corev1.LabelTopologyZone},
	{corev1.LabelFailureDomainBetaRegion, corev1.LabelTopologyRegion},
}

// sameZone reports whether a node is where a volume's labels say. A node with no such label is everywhere.
func sameZone(node *corev1.Node, volume *corev1.PersistentVolume) bool {
	located, differs := false, false
	for i := 0; len(volume.Labels) > 0 && i < len(zoneLabels); i++ {
		place, has := node.Labels[zoneLabels[i][0]]
		if located = located || has; !has {
			place = node.Labels[zoneLabels[i][1]]
		}
		if places := volume.Labels[zoneLabels[i][0]]; places != "" && !slices.Contains(strings.Split(places, "__"), place) {
			differs = true
		}
	}
	return !located || !differs
}
