package validation

import (
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/util/diff"
	"k8s.io/apimachinery/pkg/util/validation/field"
)

func accessModes(p place, modes []corev1.PersistentVolumeAccessMode) {
	for _, mode := range modes {
		oneOf(p, mode, corev1.ReadOnlyMany, corev1.ReadWriteMany, corev1.ReadWriteOnce, corev1.ReadWriteOncePod)
	}
	shared := func(mode corev1.PersistentVolumeAccessMode) bool {
		return mode == corev1.ReadOnlyMany || mode == corev1.ReadWriteMany || mode == corev1.ReadWriteOnce
	}
	if slices.Contains(modes, corev1.ReadWriteOncePod) && slices.ContainsFunc(modes, shared) {
		p.forbidden("may not use ReadWriteOncePod with other access modes")
	}
}

func positiveAmount(p place, amount resource.Quantity) {
	if amount.Sign() <= 0 {
		p.invalid(amount.String(), "must be greater than zero")
	}
}

func claimSpec(p place, spec *corev1.PersistentVolumeClaimSpec) {
	if len(spec.AccessModes) == 0 {
		p.in("accessModes").required("at least 1 access mode is required")
	}
	p.in("selector").selector(spec.Selector)
	accessModes(p.in("accessModes"), spec.AccessModes)
	if size, ok := spec.Resources.Requests[corev1.ResourceStorage]; ok {
		positiveAmount(p.in("resources").key("storage"), size)
	} else {
		p.in("resources").key("storage").required("")
	}
	subdomainIfSet(p.in("storageClassName"), orZero(spec.StorageClassName))
	oneOfIfSet(p.in("volumeMode"), spec.VolumeMode, corev1.PersistentVolumeBlock, corev1.PersistentVolumeFilesystem)
	source, ref := spec.DataSource, spec.DataSourceRef
	if source != nil {
		dataSource(p.in("dataSource"), orZero(source.APIGroup), source.Kind, source.Name)
	}
	if ref != nil {
		dataSource(p.in("dataSourceRef"), orZero(ref.APIGroup), ref.Kind, ref.Name)
	}
	if source != nil && ref != nil && (source.Kind != ref.Kind || source.Name != ref.Name || !same(&source.APIGroup, &ref.APIGroup)) {
		p.invalid(struct{}{}, "must match dataSourceRef")
	}
	subdomainIfSet(p.in("volumeAttributesClassName"), orZero(spec.VolumeAttributesClassName))
}

func dataSource(p place, group, kind, name string) {
	p.in("name").present(name)
	p.in("kind").present(kind)
	if group == "" && kind != "PersistentVolumeClaim" {
		p.invalid(kind, "must be 'PersistentVolumeClaim' when referencing the default apiGroup")
	}
	subdomainIfSet(p.in("apiGroup"), group)
}

func claim(root place, c, old *corev1.PersistentVolumeClaim) {
	p, spec := root.in("spec"), &c.Spec
	claimSpec(p, spec)
	if old == nil {
		return
	}
	// A claim may gain a volume and a class once, and change size once it is bound.
	now, before := *spec, old.Spec
	if before.VolumeName == "" {
		before.VolumeName = now.VolumeName
	}
	if before.StorageClassName == nil {
		before.StorageClassName = now.StorageClassName
	}
	size, oldSize := now.Resources.Requests[corev1.ResourceStorage], before.Resources.Requests[corev1.ResourceStorage]
	if c.Status.Phase == corev1.ClaimBound {
		now.VolumeAttributesClassName = before.VolumeAttributesClassName
		if now.Resources.Requests = now.Resources.Requests.DeepCopy(); now.Resources.Requests != nil {
			now.Resources.Requests[corev1.ResourceStorage] = oldSize
		}
	}
	if !same(&now, &before) {
		p.forbidden("spec is immutable after creation except resources.requests and volumeAttributesClassName for bound claims\n" +
			diff.Diff(shown(&before), shown(&now)))
	}
	if size.Cmp(oldSize) < 0 && size.Cmp(old.Status.Capacity[corev1.ResourceStorage]) <= 0 {
		p.in("resources").in("requests").in("storage").forbidden("field can not be less than status.capacity")
	}
	immutable(root.in("volumeMode"), &spec.VolumeMode, &old.Spec.VolumeMode)
}

func persistentVolume(root place, v, old *corev1.PersistentVolume) {
	p, spec := root.in("spec"), &v.Spec
	if len(spec.AccessModes) == 0 {
		p.in("accessModes").required("")
	}
	if len(spec.Capacity) == 0 {
		p.in("capacity").required("")
	}
	if _, ok := spec.Capacity[corev1.ResourceStorage]; !ok || len(spec.Capacity) > 1 {
		p.add(field.NotSupported(p.in("capacity").path, spec.Capacity, []string{"storage"}))
	}
	entries(p, spec.Capacity, func(name corev1.ResourceName, amount resource.Quantity) {
		if amount.Sign() < 0 {
			p.in("capacity").key(string(name)).invalid(amount.Value(), "must be a valid resource quantity")
		}
		positiveAmount(p.in("capacity").key(string(name)), amount)
	})
	accessModes(p.in("accessModes"), spec.AccessModes)
	oneOf(p.in("persistentVolumeReclaimPolicy"), spec.PersistentVolumeReclaimPolicy, "Delete", "Recycle", "Retain")
	if at := p.in("nodeAffinity").in("required"); spec.NodeAffinity != nil && spec.NodeAffinity.Required == nil {
		at.required("must specify required node constraints")
	} else if spec.NodeAffinity != nil {
		nodeSelector(at, spec.NodeAffinity.Required)
	}
	persistentSource(p, spec)
	subdomainIfSet(p.in("storageClassName"), spec.StorageClassName)
	oneOfIfSet(p.in("volumeMode"), spec.VolumeMode, corev1.PersistentVolumeBlock, corev1.PersistentVolumeFilesystem)
	if old == nil {
		return
	}
	if source, before := &spec.PersistentVolumeSource, &old.Spec.PersistentVolumeSource; !same(source, before) {
		p.in("persistentvolumesource").forbidden("spec.persistentvolumesource is immutable after creation\n" + diff.Diff(shown(before), shown(source)))
	}
	immutable(root.in("volumeMode"), &spec.VolumeMode, &old.Spec.VolumeMode)
	if old.Spec.NodeAffinity != nil {
		immutable(root.in("nodeAffinity"), &spec.NodeAffinity, &old.Spec.NodeAffinity)
	}
}

func persistentSource(p place, spec *corev1.PersistentVolumeSpec) {
	kind := choice{place: p, tooMany: oneVolumeType}
	if kind.takes("hostPath", spec.HostPath != nil) {
		hostPath(p.in("hostPath"), spec.HostPath)
	}
	if kind.takes("nfs", spec.NFS != nil) {
		nfs(p.in("nfs"), spec.NFS)
	}
	if at := p.in("local").in("path"); kind.takes("local", spec.Local != nil) {
		at.present(spec.Local.Path)
		at.noBacksteps(spec.Local.Path)
		if spec.NodeAffinity == nil {
			p.in("nodeAffinity").required("Local volume requires node affinity")
		}
	}
	if kind.takes("csi", spec.CSI != nil) {
		csiDriver(p.in("csi").in("driver"), spec.CSI.Driver)
		p.in("csi").in("volumeHandle").present(spec.CSI.VolumeHandle)
	}
	others := spec.PersistentVolumeSource
	others.HostPath, others.NFS, others.Local, others.CSI = nil, nil, nil, nil
	vendorSources(&kind, others)
	if !kind.made {
		p.required(noVolumeType)
	}
}

func storageClass(root place, c, old *storagev1.StorageClass) {
	if p := root.in("provisioner"); p.present(c.Provisioner) {
		p.qualifiedName(strings.ToLower(c.Provisioner))
	}
	if _, ok := c.Parameters[""]; ok {
		root.in("parameters").invalid("", "field can not be empty.")
	}
	oneOfIfSet(root.in("reclaimPolicy"), c.ReclaimPolicy, corev1.PersistentVolumeReclaimDelete, corev1.PersistentVolumeReclaimRetain)
	oneOfIfSet(root.in("volumeBindingMode"), c.VolumeBindingMode, storagev1.VolumeBindingImmediate, storagev1.VolumeBindingWaitForFirstConsumer)
	if old == nil {
		return
	}
	for _, f := range []optional{
		{"parameters", !same(&c.Parameters, &old.Parameters)},
		{"provisioner", c.Provisioner != old.Provisioner},
		{"reclaimPolicy", !same(&c.ReclaimPolicy, &old.ReclaimPolicy)},
	} {
		if f.isSet {
			root.in(f.name).forbidden("updates to " + f.name + " are forbidden.")
		}
	}
	immutable(root.in("volumeBindingMode"), &c.VolumeBindingMode, &old.VolumeBindingMode)
}
