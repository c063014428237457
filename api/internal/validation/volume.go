package validation

import (
	"path"
	"reflect"
	"strings"

	corev1 "k8s.io/api/core/v1"
)

const (
	oneVolumeType = "may not specify more than 1 volume type"
	noVolumeType  = "must specify a volume type"
)

func (s *podScope) checkVolumes(list place) {
	for i := range s.spec.Volumes {
		v, p := &s.spec.Volumes[i], list.at(i)
		before := p.complaints()
		volumeSource(p, &v.VolumeSource)
		if p.in("name").present(v.Name) {
			p.in("name").dnsLabel(v.Name)
		}
		if s.volumes.has(v.Name) {
			p.in("name").duplicate(v.Name)
		}
		if p.complaints() > before {
			continue
		}
		s.volumes.repeats(v.Name)
		if v.PersistentVolumeClaim != nil || v.Ephemeral != nil {
			s.blockVolumes.repeats(v.Name)
		}
	}
}

func volumeSource(p place, v *corev1.VolumeSource) {
	kind := choice{place: p, tooMany: oneVolumeType}
	if kind.takes("emptyDir", v.EmptyDir != nil) && v.EmptyDir.SizeLimit != nil && v.EmptyDir.SizeLimit.Sign() < 0 {
		p.in("emptyDir").in("sizeLimit").forbidden("SizeLimit field must be a valid resource quantity")
	}
	if kind.takes("hostPath", v.HostPath != nil) {
		hostPath(p.in("hostPath"), v.HostPath)
	}
	if at := p.in("secret"); kind.takes("secret", v.Secret != nil) {
		at.in("secretName").present(v.Secret.SecretName)
		fileMode(at.in("defaultMode"), v.Secret.DefaultMode)
		keyFiles(at, v.Secret.Items)
	}
	if kind.takes("nfs", v.NFS != nil) {
		nfs(p.in("nfs"), v.NFS)
	}
	if kind.takes("persistentVolumeClaim", v.PersistentVolumeClaim != nil) {
		p.in("persistentVolumeClaim").in("claimName").present(v.PersistentVolumeClaim.ClaimName)
	}
	if at := p.in("downwardAPI"); kind.takes("downwardAPI", v.DownwardAPI != nil) {
		fileMode(at.in("defaultMode"), v.DownwardAPI.DefaultMode)
		downwardFiles(at, v.DownwardAPI.Items)
	}
	if at := p.in("configMap"); kind.takes("configMap", v.ConfigMap != nil) {
		at.in("name").present(v.ConfigMap.Name)
		fileMode(at.in("defaultMode"), v.ConfigMap.DefaultMode)
		keyFiles(at, v.ConfigMap.Items)
	}
	if kind.takes("projected", v.Projected != nil) {
		projected(p.in("projected"), v.Projected)
	}
	if kind.takes("csi", v.CSI != nil) {
		csiDriver(p.in("csi").in("driver"), v.CSI.Driver)
	}
	if kind.takes("ephemeral", v.Ephemeral != nil) {
		claimTemplate(p.in("ephemeral").in("volumeClaimTemplate"), v.Ephemeral.VolumeClaimTemplate)
	}
	others := *v
	others.EmptyDir, others.HostPath, others.Secret, others.NFS, others.PersistentVolumeClaim = nil, nil, nil, nil, nil
	others.DownwardAPI, others.ConfigMap, others.Projected, others.CSI, others.Ephemeral = nil, nil, nil, nil, nil
	if others != (corev1.VolumeSource{}) {
		vendorSources(&kind, others)
	}
	if !kind.made {
		p.required(noVolumeType)
	}
}

// vendorSources checks each volume type that is set in a struct of them, for
// the strings and lists that the API marks as required.
func vendorSources[T corev1.VolumeSource | corev1.PersistentVolumeSource](kind *choice, sources T) {
	all := reflect.ValueOf(sources)
	if all.IsZero() {
		return
	}
	for i, member := range reflect.VisibleFields(all.Type()) {
		source := all.Field(i)
		name, _, _ := strings.Cut(member.Tag.Get("json"), ",")
		if !kind.takes(name, !source.IsNil()) {
			continue
		}
		if name == "gcePersistentDisk" {
			name = "persistentDisk" // As the real server calls it here.
		}
		for j, f := range reflect.VisibleFields(member.Type.Elem()) {
			tag, value := f.Tag.Get("json"), source.Elem().Field(j)
			if k := value.Kind(); !strings.Contains(tag, ",") && (k == reflect.String || k == reflect.Slice) && value.Len() == 0 {
				kind.in(name).in(tag).required("")
			}
		}
	}
}

func hostPath(p place, v *corev1.HostPathVolumeSource) {
	if !p.in("path").present(v.Path) {
		return
	}
	p.in("path").noBacksteps(v.Path)
	oneOfIfSet(p.in("type"), v.Type, "", "BlockDevice", "CharDevice", "Directory", "DirectoryOrCreate", "File", "FileOrCreate", "Socket")
}

func nfs(p place, v *corev1.NFSVolumeSource) {
	p.in("server").present(v.Server)
	p.in("path").present(v.Path)
	if !path.IsAbs(v.Path) {
		p.in("path").invalid(v.Path, "must be an absolute path")
	}
}

func csiDriver(p place, name string) {
	p.present(name)
	if len(name) > 63 {
		p.tooLong(63)
	}
	explain(p, name, subdomainName(strings.ToLower(name), false))
}

func claimTemplate(p place, t *corev1.PersistentVolumeClaimTemplate) {
	if t == nil {
		p.required("")
		return
	}
	meta := p.in("metadata")
	meta.in("annotations").annotations(t.Annotations)
	meta.in("labels").labels(t.Labels)
	forbidSet(meta, "cannot be set", []optional{
		{"name", t.Name != ""}, {"generateName", t.GenerateName != ""}, {"namespace", t.Namespace != ""},
		{"uid", t.UID != ""}, {"ownerReferences", t.OwnerReferences != nil}, {"finalizers", t.Finalizers != nil},
	})
	claimSpec(p.in("spec"), &t.Spec)
}

func fileMode(p place, mode *int32) {
	if mode != nil && (*mode < 0 || *mode > 0o777) {
		p.invalid(*mode, "must be a number between 0 and 0777 (octal), both inclusive")
	}
}

// filePath checks the name of a file in a volume that the kubelet writes.
func filePath(p place, file string) {
	p.present(file)
	p.relativePath(file)
	if strings.HasPrefix(file, "..") && !strings.HasPrefix(file, "../") {
		p.invalid(file, "must not start with '..'")
	}
}

func keyFiles(volume place, items []corev1.KeyToPath) {
	for i, item := range items {
		p := volume.in("items").at(i)
		p.in("key").present(item.Key)
		filePath(p.in("path"), item.Path)
		fileMode(p.in("mode"), item.Mode)
	}
}

func downwardFiles(p place, files []corev1.DownwardAPIVolumeFile) {
	for _, file := range files {
		filePath(p.in("path"), file.Path)
		switch {
		case file.FieldRef != nil:
			fieldRef(p.in("fieldRef"), file.FieldRef, "metadata.annotations", "metadata.labels", "metadata.name", "metadata.namespace", "metadata.uid")
			if file.ResourceFieldRef != nil {
				p.invalid("resource", "fieldRef and resourceFieldRef can not be specified simultaneously")
			}
		case file.ResourceFieldRef == nil:
			p.required("one of fieldRef and resourceFieldRef is required")
		case p.in("resourceFieldRef").in("containerName").present(file.ResourceFieldRef.ContainerName):
			resourceRef(p.in("resourceFieldRef"), file.ResourceFieldRef)
		}
		fileMode(p.in("mode"), file.Mode)
	}
}

func projected(p place, v *corev1.ProjectedVolumeSource) {
	fileMode(p.in("defaultMode"), v.DefaultMode)
	var files set[string]
	claim := func(file, by string) {
		if file != "" && files.repeats(file) {
			p.invalid(by, "conflicting duplicate paths")
		}
	}
	keys := func(at place, name string, items []corev1.KeyToPath) {
		at.in("name").present(name)
		keyFiles(at, items)
		for _, item := range items {
			claim(item.Path, name)
		}
	}
	for i, source := range v.Sources {
		at := p.in("sources").at(i)
		if source.Secret != nil {
			keys(at.in("secret"), source.Secret.Name, source.Secret.Items)
		}
		if source.ConfigMap != nil {
			keys(at.in("configMap"), source.ConfigMap.Name, source.ConfigMap.Items)
		}
		if source.DownwardAPI != nil {
			downwardFiles(at.in("downwardAPI"), source.DownwardAPI.Items)
			for _, item := range source.DownwardAPI.Items {
				claim(item.Path, item.Path)
			}
		}
		if token := source.ServiceAccountToken; token != nil {
			tokenLifetime(at.in("serviceAccountToken").in("expirationSeconds"), orZero(token.ExpirationSeconds))
			filePath(p.in("path"), token.Path)
		}
		if count(source.Secret != nil, source.ConfigMap != nil, source.DownwardAPI != nil, source.ServiceAccountToken != nil) > 1 {
			at.forbidden("may not specify more than 1 volume type per source")
		}
	}
}

func tokenLifetime(p place, seconds int64) {
	if seconds < 600 {
		p.invalid(seconds, "may not specify a duration less than 10 minutes")
	}
	if seconds > 1<<32 {
		p.invalid(seconds, "may not specify a duration larger than 2^32 seconds")
	}
}

func (s *podScope) checkMounts(list place, c *corev1.Container) {
	var paths, deviceNames, devicePaths set[string]
	for _, device := range c.VolumeDevices {
		deviceNames.repeats(device.Name)
		devicePaths.repeats(device.DevicePath)
	}
	for i := range c.VolumeMounts {
		m, p := &c.VolumeMounts[i], list.at(i)
		p.in("name").present(m.Name)
		if !s.volumes.has(m.Name) {
			p.in("name").notFound(m.Name)
		}
		p.in("mountPath").present(m.MountPath)
		if paths.repeats(m.MountPath) {
			p.in("mountPath").invalid(m.MountPath, "must be unique")
		}
		if deviceNames.has(m.Name) {
			p.in("name").invalid(m.Name, "must not already exist in volumeDevices")
		}
		if devicePaths.has(m.MountPath) {
			p.in("mountPath").invalid(m.MountPath, "must not already exist as a path in volumeDevices")
		}
		// The real server leaves the index out of the paths of these fields.
		list.in("subPath").relativePath(m.SubPath)
		if m.SubPath != "" && m.SubPathExpr != "" {
			p.in("subPathExpr").invalid(m.SubPathExpr, "subPathExpr and subPath are mutually exclusive")
		}
		list.in("subPathExpr").relativePath(m.SubPathExpr)
		mountModes(list, m, c.SecurityContext != nil && is(c.SecurityContext.Privileged, true))
	}
}

func mountModes(p place, m *corev1.VolumeMount, privileged bool) {
	oneOfIfSet(p.in("mountPropagation"), m.MountPropagation, "Bidirectional", "HostToContainer", "None")
	if is(m.MountPropagation, corev1.MountPropagationBidirectional) && !privileged {
		p.in("mountPropagation").forbidden("Bidirectional mount propagation is available only to privileged containers")
	}
	at := p.in("recursiveReadOnly")
	oneOfIfSet(at, m.RecursiveReadOnly, "Disabled", "Enabled", "IfPossible")
	if is(m.RecursiveReadOnly, corev1.RecursiveReadOnlyEnabled) || is(m.RecursiveReadOnly, corev1.RecursiveReadOnlyIfPossible) {
		if !m.ReadOnly {
			at.forbidden("may only be specified when readOnly is true")
		}
		if m.MountPropagation != nil && *m.MountPropagation != corev1.MountPropagationNone {
			at.forbidden("may only be specified when mountPropagation is None or not specified")
		}
	}
}

func (s *podScope) checkDevices(list place, c *corev1.Container) {
	if len(c.VolumeDevices) == 0 {
		return
	}
	var names, paths, mountNames, mountPaths set[string]
	for _, m := range c.VolumeMounts {
		mountNames.repeats(m.Name)
		mountPaths.repeats(m.MountPath)
	}
	for i, device := range c.VolumeDevices {
		name, file := list.at(i).in("name"), list.at(i).in("devicePath")
		name.present(device.Name)
		if names.repeats(device.Name) {
			name.invalid(device.Name, "must be unique")
		}
		if !s.volumes.has(device.Name) {
			name.notFound(device.Name)
		} else if !s.blockVolumes.has(device.Name) {
			name.invalid(device.Name, "can only use volume source type of PersistentVolumeClaim or Ephemeral for block mode")
		}
		file.present(device.DevicePath)
		if paths.repeats(device.DevicePath) {
			file.invalid(device.DevicePath, "must be unique")
		}
		if hasBacksteps(device.DevicePath) {
			file.invalid(device.DevicePath, "can not contain backsteps ('..')")
		}
		if mountNames.has(device.Name) {
			name.invalid(device.Name, "must not already exist in volumeMounts")
		}
		if mountPaths.has(device.DevicePath) {
			file.invalid(device.DevicePath, "must not already exist as a path in volumeMounts")
		}
	}
}
