package kubelet

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/internal/object/behavior"
	"github.com/kubetick/kubetick/internal/object/wellknown"
	"github.com/kubetick/kubetick/store"
)

func configKey(kind *api.Kind, namespace, name string) string {
	return kind.Collection + "/" + namespace + "/" + name
}

// lacks says what is missing of a ConfigMap or Secret that the pod needs, and makes the pod wait for it.
// The environment takes no key from binaryData, and a volume does.
func (p *pass) lacks(kind *api.Kind, name string, optional *bool, envKey string, items ...corev1.KeyToPath) (problem string) {
	if ptr.Deref(optional, false) || name == wellknown.RootCA {
		return ""
	}
	entry, found := p.k.env.Store().Find(kind.Collection, p.pod.Namespace, name)
	absent := slices.IndexFunc(items, func(item corev1.KeyToPath) bool { return !hasKey(entry.Object, item.Key, true) })
	switch {
	case !found:
		problem = fmt.Sprintf("%s %q not found", kind.Singular, name)
	case envKey != "" && !hasKey(entry.Object, envKey, false):
		problem = fmt.Sprintf("couldn't find key %s in %s %s/%s", envKey, kind.Kind, p.pod.Namespace, name)
	case absent < 0:
		return ""
	case kind == api.Secrets:
		problem = "references non-existent secret key: " + items[absent].Key
	default:
		problem = "configmap references non-existent config key: " + items[absent].Key
	}
	p.state.waitsFor = append(p.state.waitsFor, configKey(kind, p.pod.Namespace, name))
	return problem
}

func hasKey(source store.Object, key string, orBinary bool) (has bool) {
	switch obj := source.(type) {
	case *corev1.ConfigMap:
		if _, has = obj.Data[key]; !has && orBinary {
			_, has = obj.BinaryData[key]
		}
	case *corev1.Secret:
		_, has = obj.Data[key]
	default:
		return false
	}
	return has || behavior.MayHaveKey(source, key)
}

// configProblem says why a container cannot be created, if it cannot.
func (p *pass) configProblem(c *container) string {
	if missing := p.missingEnv(c.spec); missing != "" {
		return missing
	}
	var nonRoot *bool
	var user *int64
	if pod := p.pod.Spec.SecurityContext; pod != nil {
		nonRoot, user = pod.RunAsNonRoot, pod.RunAsUser
	}
	if own := c.spec.SecurityContext; own != nil {
		nonRoot, user = cmp.Or(own.RunAsNonRoot, nonRoot), cmp.Or(own.RunAsUser, user)
	}
	if ptr.Deref(nonRoot, false) && user != nil && *user == 0 { // With no user, the image is taken to name one.
		return fmt.Sprintf("container's runAsUser breaks non-root policy (pod: %q, container: %s)", p.fullName(), c.spec.Name)
	}
	return ""
}

func (p *pass) failConfig(c *container, im image, problem string) {
	p.k.keepImage(p.pod.Spec.NodeName, im)
	if c.PullFailed, c.PullDue = (time.Time{}), (time.Time{}); im.pulls {
		p.tell(c, pulled, c.spec.Image)
	} else {
		p.tell(c, present, c.spec.Image)
	}
	p.wait(c, "CreateContainerConfigError", problem)
	p.tell(c, badConfig, problem)
}

func (p *pass) missingEnv(c *corev1.Container) (problem string) {
	for i := 0; i < len(c.EnvFrom) && problem == ""; i++ {
		if ref := c.EnvFrom[i].ConfigMapRef; ref != nil {
			problem = p.lacks(api.ConfigMaps, ref.Name, ref.Optional, "")
		} else if ref := c.EnvFrom[i].SecretRef; ref != nil {
			problem = p.lacks(api.Secrets, ref.Name, ref.Optional, "")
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
		return p.lacks(api.ConfigMaps, v.ConfigMap.Name, v.ConfigMap.Optional, "", v.ConfigMap.Items...)
	case v.Secret != nil:
		return p.lacks(api.Secrets, v.Secret.SecretName, v.Secret.Optional, "", v.Secret.Items...)
	case v.Projected == nil:
		return ""
	}
	for i := 0; i < len(v.Projected.Sources) && problem == ""; i++ {
		if from := v.Projected.Sources[i].ConfigMap; from != nil && from.Name != wellknown.RootCA {
			problem = p.lacks(api.ConfigMaps, from.Name, from.Optional, "", from.Items...)
		} else if from := v.Projected.Sources[i].Secret; from != nil {
			problem = p.lacks(api.Secrets, from.Name, from.Optional, "", from.Items...)
		}
	}
	return problem
}
