// Package scheduler decides where a pod fits, as Kubernetes 1.34's default
// profile does, and says in Kubernetes' words why one does not.
//
// A [Scheduler] writes nothing. It is told of objects through [Scheduler.Set]
// and [Scheduler.Delete], names the pod whose turn it is in [Scheduler.Next], and
// returns a [Decision] for its caller to carry out. A pod takes room once it is
// Set with a node name, and until it finishes or is deleted.
//
// A refused pod gets another turn only after a change that may help it. The same
// seed and calls give the same decisions, in a fork as in its parent.
//
// Up to 100 nodes, every node is compared. Beyond that a search stops once it has
// found enough that fit: see [Profile.PercentageOfNodesToScore].
//
// Image locality, limits on attached volumes, storage capacity, the devices of
// resource claims and the back-off between attempts are not modelled.
package scheduler

import (
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	resourcev1 "k8s.io/api/resource/v1"
	storagev1 "k8s.io/api/storage/v1"

	"github.com/kubetick/kubetick/internal/state/cow"
	"github.com/kubetick/kubetick/store"
)

// Scheduler holds what has been observed of a cluster. Make one with [New]. It is
// not safe for concurrent use.
type Scheduler struct {
	saving  //nolint:unused // private.Of reaches it.
	profile Profile
	seed    uint64
	cursor  int // Where the next search starts.

	nodes      nodes
	pods       cow.Table[store.ID, tracked]
	priorities []priorityCount // Of the placed pods, lowest first.
	classes    classes
	peers      peers
	storage    storage
	devices    devices
	budgets    budgets
	queue      queue

	// Nothing below is forked or saved, and nothing below may change a decision.
	cache     cache
	templates map[*corev1.Container]template
	scratch   scratch
	version   uint64 // Counts the changes that can alter a refusal.
}

// New returns a scheduler that knows of nothing. The seed breaks ties between nodes.
func New(profile Profile, seed uint64) *Scheduler {
	profile.Filters, profile.Scorers = slices.Clone(profile.Filters), slices.Clone(profile.Scorers)
	return (&Scheduler{profile: profile, seed: seed, nodes: nodes{owner: new(byte)}}).savable()
}

// Fork returns an independent copy. It costs about 70 bytes a node, and nothing for each pod.
func (s *Scheduler) Fork() *Scheduler {
	return (&Scheduler{
		profile: s.profile, seed: s.seed, cursor: s.cursor, nodes: s.nodes.clone(), pods: s.pods.Clone(),
		priorities: slices.Clone(s.priorities), classes: s.classes.clone(), peers: s.peers.clone(),
		storage: s.storage.clone(), devices: s.devices.clone(), budgets: s.budgets.clone(), queue: s.queue.clone(),
	}).savable()
}

// Set tells of an object, or of its next version, under an ID above zero that is
// its own for life. The scheduler keeps the object, which must not change.
//
// It reads Nodes, Pods, Namespaces, PersistentVolumeClaims, PersistentVolumes,
// StorageClasses, ResourceClaims and PodDisruptionBudgets, and the selectors of
// Services, ReplicaSets, StatefulSets and ReplicationControllers. It ignores other kinds.
func (s *Scheduler) Set(id store.ID, obj store.Object) { s.observe(id, obj, true) }

// Delete tells that an object, given in its last state, is gone.
func (s *Scheduler) Delete(id store.ID, obj store.Object) { s.observe(id, obj, false) }

func (s *Scheduler) observe(id store.ID, obj store.Object, exists bool) {
	switch o := obj.(type) {
	case *corev1.Pod:
		s.observePod(id, o, exists)
	case *corev1.Node:
		s.observeNode(o, exists)
	case *corev1.Namespace:
		s.observeNamespace(o, exists)
	case *corev1.Service:
		s.observeService(id, o, exists)
	case *appsv1.ReplicaSet, *appsv1.StatefulSet, *corev1.ReplicationController:
		s.observeOwner(o, exists)
	case *corev1.PersistentVolumeClaim, *corev1.PersistentVolume, *storagev1.StorageClass:
		if claim := s.storage.observe(id, o, exists); claim != "" {
			s.claimChanged(claim)
		} else {
			s.changed(anywhere(byVolumes))
		}
	case *resourcev1.ResourceClaim:
		s.observeResourceClaim(o, exists)
	case *policyv1.PodDisruptionBudget:
		s.budgets.observe(id, o, exists)
	}
}
