package scheduler_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/kubetick/kubetick/scheduler"
)

func claiming(name string) option {
	return func(p *corev1.Pod) {
		p.Spec.Volumes = append(p.Spec.Volumes, corev1.Volume{VolumeSource: corev1.VolumeSource{PersistentVolumeClaim: &corev1.PersistentVolumeClaimVolumeSource{ClaimName: name}}})
	}
}

func claim(name, size string) *corev1.PersistentVolumeClaim {
	return &corev1.PersistentVolumeClaim{ObjectMeta: metav1.ObjectMeta{Namespace: "default", Name: name}, Spec: corev1.PersistentVolumeClaimSpec{
		StorageClassName: ptr.To("local"), Resources: corev1.VolumeResourceRequirements{Requests: resources("storage=" + size)},
	}}
}

func volume(name, size, node string) *corev1.PersistentVolume {
	v := &corev1.PersistentVolume{ObjectMeta: metav1.ObjectMeta{Name: name}, Spec: corev1.PersistentVolumeSpec{StorageClassName: "local", Capacity: resources("storage=" + size)}}
	if node != "" {
		v.Spec.NodeAffinity = &corev1.VolumeNodeAffinity{Required: &corev1.NodeSelector{NodeSelectorTerms: []corev1.NodeSelectorTerm{
			{MatchExpressions: []corev1.NodeSelectorRequirement{{Key: host, Operator: corev1.NodeSelectorOpIn, Values: []string{node}}}},
		}}}
	}
	return v
}

func (c *cluster) addBoundClaim(v *corev1.PersistentVolume, mode corev1.PersistentVolumeAccessMode) {
	name := v.Name
	bound := claim(name, "1Gi")
	v.Spec.ClaimRef = &corev1.ObjectReference{Namespace: bound.Namespace, Name: name}
	bound.Spec.VolumeName, bound.Spec.AccessModes, bound.Status.Phase = name, []corev1.PersistentVolumeAccessMode{mode}, corev1.ClaimBound
	c.add(v)
	c.add(bound)
}

func TestAnExclusiveClaimPassesFromPodToPod(t *testing.T) {
	c := zoned(newCluster(standard), 150)
	first, second := c.add(pod("", claiming("data"))), c.add(pod("", claiming("data")))
	c.add(pod("", claiming("other")))
	c.settle()
	c.addBoundClaim(volume("data", "1Gi", ""), corev1.ReadWriteOncePod)
	assert.Len(t, c.settle(), 2, "the pod with another claim is not tried")
	assert.NotEmpty(t, c.pod(first).Spec.NodeName)
	assert.Empty(t, c.pod(second).Spec.NodeName)
	c.remove(first)
	c.settle()
	assert.NotEmpty(t, c.pod(second).Spec.NodeName)
	assert.Equal(t, second, c.place(pod("", claiming("data"), priority(1))).Victims[0])
}

func TestEachClaimGetsTheSmallestVolumeThatWillDo(t *testing.T) {
	c := zoned(newCluster(standard, &storagev1.StorageClass{
		ObjectMeta: metav1.ObjectMeta{Name: "local"}, Provisioner: "kubernetes.io/no-provisioner", VolumeBindingMode: ptr.To(storagev1.VolumeBindingWaitForFirstConsumer),
	}), 2)
	data, logs := c.add(claim("data", "5Gi")), c.add(claim("logs", "2Gi"))
	c.add(volume("alone", "9Gi", "n0"))
	c.add(volume("tiny", "1Gi", "n1"))
	large := c.add(volume("large", "9Gi", "n1"))
	assert.Contains(t, c.place(pod("", claiming("data"), claiming("logs"))).Message, "2 node(s) didn't find available persistent volumes to bind")
	medium := c.add(volume("medium", "3Gi", "n1"))
	assert.Equal(t, []scheduler.Decision{{Node: "n1", Compared: 1, Nodes: 2, Bindings: []scheduler.Binding{{Claim: logs, Volume: medium}, {Claim: data, Volume: large}}}}, c.settle())
}

func TestAPodGoesWhereItsVolumeIs(t *testing.T) {
	c, zonal, going := zoned(newCluster(standard), 3), volume("zonal", "1Gi", ""), claim("going", "1Gi")
	zonal.Labels, going.DeletionTimestamp = pairs(zone+"=z2__z9"), &metav1.Time{}
	c.addBoundClaim(zonal, corev1.ReadWriteOnce)
	c.addBoundClaim(volume("local", "1Gi", "n1"), corev1.ReadWriteOnce)
	c.add(going)
	c.add(claim("unbound", "1Gi"))
	assert.Equal(t, "n2", c.place(pod("", claiming("zonal"))).Node)
	assert.Equal(t, "n1", c.place(pod("", claiming("local"))).Node)
	assert.Contains(t, c.place(pod("", claiming("local"), claiming("zonal"))).Message,
		"1 node(s) had no available volume zone, 2 node(s) didn't match PersistentVolume's node affinity.")
	for name, why := range map[string]string{
		"absent":  `persistentvolumeclaim "absent" not found`,
		"going":   `persistentvolumeclaim "going" is being deleted`,
		"unbound": "pod has unbound immediate PersistentVolumeClaims",
	} {
		assert.Equal(t, "0/3 nodes are available: "+why+". not found", c.place(pod("", claiming(name))).Message)
	}
}
