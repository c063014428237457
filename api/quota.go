package api

import (
	"maps"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/kubetick/kubetick/internal/object/quota"
	"github.com/kubetick/kubetick/store"
)

// As in Kubernetes, admission adds to a quota's status.used and the quota
// controller takes away. The sum is in the store, so a fork has it and a failed
// Atomically undoes it, and no run of writes can pass the limit.

// A charge is what one write adds to one quota.
type charge struct {
	quota           store.Entry
	used, requested corev1.ResourceList
}

// chargeQuotas is the last check of a write. Old is nil for a new object.
func (s *Server) chargeQuotas(kind *Kind, obj, old store.Object, o *Options) error {
	if o.Subresource == resize || old != nil && kind == PersistentVolumeClaims && obj.GetDeletionTimestamp() == nil && !kind.sameBody(obj, old) {
		if err := s.checkLimitRanges(kind, obj); err != nil {
			return err
		}
	}
	if !kind.Namespaced || s.store.Count(ResourceQuotas.Collection) == 0 || old != nil && quota.Alike(old, obj) {
		return nil
	}
	quotas := s.store.List(store.Query{Collection: ResourceQuotas.Collection, Namespace: obj.GetNamespace()})
	if pod, ok := obj.(*corev1.Pod); ok && old == nil {
		for _, entry := range quotas {
			if err := quota.CheckStated(entry.Object.(*corev1.ResourceQuota), pod); err != nil {
				return forbidden(kind, obj, err)
			}
		}
	}
	var charges []charge
	for _, entry := range quotas {
		c := charge{quota: entry, requested: s.growth(&entry.Object.(*corev1.ResourceQuota).Spec, kind, obj, old)}
		if len(c.requested) == 0 {
			continue
		}
		if err := s.findRoom(&c, o); err != nil {
			return forbidden(kind, obj, err)
		}
		charges = append(charges, c)
	}
	for _, c := range charges {
		next := *c.quota.Object.(*corev1.ResourceQuota)
		next.Status = corev1.ResourceQuotaStatus{Hard: next.Spec.Hard, Used: quota.Shift(c.used, c.requested, nil)}
		if _, err := s.replace(ResourceQuotas, c.quota, &next, unrecordedStatus(*o)); err != nil {
			return err
		}
	}
	return nil
}

// growth returns how much more of a quota an object uses than its old version did.
func (s *Server) growth(spec *corev1.ResourceQuotaSpec, kind *Kind, obj, old store.Object) corev1.ResourceList {
	lapsed := quota.Lapsed(obj, s.Now())
	more := quota.Usage(spec, kind.Collection, obj, lapsed)
	if old != nil {
		more = quota.Shift(more, nil, quota.Usage(spec, kind.Collection, old, lapsed))
		maps.DeleteFunc(more, func(_ corev1.ResourceName, amount resource.Quantity) bool { return amount.Sign() <= 0 })
	}
	return more
}

// findRoom sets what a charge's quota has used, and refuses the charge if it does not fit.
//
// It counts afresh if the controller has not seen the quota's limits. It also
// does so before it refuses a user, who may have deleted something since the
// controller ran; a built-in loop has its turn after the controller's.
func (s *Server) findRoom(c *charge, o *Options) error {
	limits := c.quota.Object.(*corev1.ResourceQuota)
	current := quota.Same(limits.Spec.Hard, limits.Status.Hard)
	for name := range c.requested {
		_, counted := limits.Status.Used[name]
		current = current && counted
	}
	if c.used = limits.Status.Used; current {
		if err := quota.CheckRoom(limits, c.used, c.requested); err == nil || o.BuiltIn {
			return err
		}
	}
	c.used = s.CountQuota(limits, func(store.Entry) {})
	return quota.CheckRoom(limits, c.used, c.requested)
}

// CountQuota adds up what a quota's namespace uses now, and shows each object that it reads to visit.
func (s *Server) CountQuota(limits *corev1.ResourceQuota, visit func(store.Entry)) corev1.ResourceList {
	return quota.Count(s.store, limits, s.Now(), func(collection string) bool {
		kind := s.KindIn(collection)
		return kind != nil && kind.Namespaced
	}, visit)
}
