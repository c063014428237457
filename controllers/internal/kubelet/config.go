package kubelet

import (
	"fmt"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/internal/object/wellknown"
)

func configKey(kind *api.Kind, namespace, name string) string {
	return kind.Collection + "/" + namespace + "/" + name
}

// lacks says what is missing of a ConfigMap or Secret that the pod needs, and makes the pod wait for it.
func (p *pass) lacks(kind *api.Kind, name string, optional *bool, keys ...string) string {
	if ptr.Deref(optional, false) || name == wellknown.RootCA {
		return ""
	}
	entry, found := p.k.env.Store().Find(kind.Collection, p.pod.Namespace, name)
	var problem string
	if !found {
		problem = fmt.Sprintf("%s %q not found", kind.Singular, name)
	}
	for _, key := range keys {
		has := true
		switch obj := entry.Object.(type) {
		case *corev1.ConfigMap:
			_, binary := obj.BinaryData[key]
			_, text := obj.Data[key]
			has = binary || text
		case *corev1.Secret:
			_, has = obj.Data[key]
		}
		if !has && problem == "" {
			problem = fmt.Sprintf("couldn't find key %s in %s %s/%s", key, kind.Kind, p.pod.Namespace, name)
		}
	}
	if problem != "" {
		p.state.waitsFor = append(p.state.waitsFor, configKey(kind, p.pod.Namespace, name))
	}
	return problem
}

func (p *pass) missingEnv(c *corev1.Container) (problem string) {
	for i := 0; i < len(c.EnvFrom) && problem == ""; i++ {
		if ref := c.EnvFrom[i].ConfigMapRef; ref != nil {
			problem = p.lacks(api.ConfigMaps, ref.Name, ref.Optional)
		} else if ref := c.EnvFrom[i].SecretRef; ref != nil {
			problem = p.lacks(api.Secrets, ref.Name, ref.Optional)
		}
	}
	for i := 0; i < len(c.Env) && problem == ""; i++ {
		switch from := c.Env[i].ValueFrom; {
		case from == nil:
		case from.ConfigMapKeyRef != nil:
			problem = p.lacks(api.ConfigMaps, from.ConfigMapKeyRef.Name, from.ConfigMapKeyRef.Optional, from.ConfigMapKeyRef.Key)
		case from.SecretKeyRef != nil:
			problem = p.lacks(api.Secrets, from.SecretKeyRef.Name, from.SecretKeyRef.Optional, from.SecretKeyRef.Key)
		}
	}
	return problem
}

func (p *pass) missingVolume() string {
	for i := range p.pod.Spec.Volumes {
		volume := &p.pod.Spec.Volumes[i]
		if problem := p.missingSource(&volume.VolumeSource); problem != "" && p.mounts(volume.Name) {
			return fmt.Sprintf("MountVolume.SetUp failed for volume %q : %s", volume.Name, problem)
		}
	}
	return ""
}

// mounts reports whether any container uses a volume. The kubelet sets up no other.
func (p *pass) mounts(volume string) (used bool) {
	p.each(func(c *container) {
		for _, mount := range c.spec.VolumeMounts {
			used = used || mount.Name == volume
		}
	})
	return used
}

func (p *pass) missingSource(v *corev1.VolumeSource) (problem string) {
	switch {
	case v.ConfigMap != nil:
		return p.lacks(api.ConfigMaps, v.ConfigMap.Name, v.ConfigMap.Optional, keysOf(v.ConfigMap.Items)...)
	case v.Secret != nil:
		return p.lacks(api.Secrets, v.Secret.SecretName, v.Secret.Optional, keysOf(v.Secret.Items)...)
	case v.Projected == nil:
		return ""
	}
	for i := 0; i < len(v.Projected.Sources) && problem == ""; i++ {
		if from := v.Projected.Sources[i].ConfigMap; from != nil && from.Name != wellknown.RootCA {
			problem = p.lacks(api.ConfigMaps, from.Name, from.Optional, keysOf(from.Items)...)
		} else if from := v.Projected.Sources[i].Secret; from != nil {
			problem = p.lacks(api.Secrets, from.Name, from.Optional, keysOf(from.Items)...)
		}
	}
	return problem
}

func keysOf(items []corev1.KeyToPath) (keys []string) {
	for _, item := range items {
		keys = append(keys, item.Key)
	}
	return keys
}
