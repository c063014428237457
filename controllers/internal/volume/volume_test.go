package volume_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	corev1 "k8s.io/api/core/v1"

	"github.com/kubetick/kubetick"
	"github.com/kubetick/kubetick/internal/testing/simtest"
)

const (
	manual   = "storageClassName: manual"
	hostPath = "hostPath: {path: /nonexistent}"
)

func claim(name, spec string) string {
	return fmt.Sprintf("{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: %s}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}, %s}}", name, spec)
}

func volume(name, size string, spec ...string) string {
	return fmt.Sprintf("{apiVersion: v1, kind: PersistentVolume, metadata: {name: %s, labels: {id: %[1]s}}, spec: {accessModes: [ReadWriteOnce], capacity: {storage: %s}, %s}}",
		name, size, strings.Join(spec, ", "))
}

func class(name, fields string) string {
	return fmt.Sprintf("{apiVersion: storage.k8s.io/v1, kind: StorageClass, metadata: {name: %s}, %s}", name, fields)
}

func user(claim string) string {
	return simtest.Workload{Kind: "Pod", Name: "user", Pod: "volumes: [{name: data, persistentVolumeClaim: {claimName: " + claim + "}}]"}.YAML()
}

// volumes returns each volume's name, phase and claim.
func volumes(s *simtest.Sim) (lines []string) {
	for _, obj := range s.All("pv") {
		v := obj.(*corev1.PersistentVolume)
		line := s.Scrub(v.Name) + " " + string(v.Status.Phase)
		if v.Spec.ClaimRef != nil {
			line += " " + v.Spec.ClaimRef.Name
		}
		lines = append(lines, line)
	}
	return lines
}

func TestDefaultClassProvisionsAndDeletes(t *testing.T) {
	s := simtest.New(t)
	s.Load(claim("data", ""))
	s.ExpectTable("pvc", `
		NAME STATUS VOLUME CAPACITY ACCESS MODES STORAGECLASS VOLUMEATTRIBUTESCLASS AGE
		data Bound pvc-<uid> 1Gi RWO standard <unset> 0s`)
	s.ExpectEvents("PersistentVolumeClaim", "ProvisioningSucceeded", "data Normal ProvisioningSucceeded: Successfully provisioned volume pvc-<uid>")
	s.Do(s.Delete("pvc/data"))
	assert.Empty(t, s.All("pvc,pv"))
}

// The bindings and messages are those of volume-static-binding.
func TestStaticBinding(t *testing.T) {
	s := simtest.New(t)
	s.Load(volume("large", "9Gi", manual, hostPath, "persistentVolumeReclaimPolicy: Delete"), volume("small", "2Gi", manual, hostPath), volume("tiny", "1Mi", manual, hostPath),
		class("local", "provisioner: kubernetes.io/no-provisioner"), class("late", "provisioner: example.com/disk, volumeBindingMode: WaitForFirstConsumer"))
	s.Load(claim("used", manual), claim("second", manual), claim("third", manual), claim("classless", `storageClassName: ""`), claim("local", "storageClassName: local"),
		claim("late", "storageClassName: late"), claim("named", manual+", volumeName: tiny"), claim("rival", manual+", volumeName: small"), user("used"))
	assert.Equal(t, []string{"large Bound second", "small Bound used", "tiny Available"}, volumes(s))
	s.ExpectEvents("PersistentVolumeClaim", "", `
		classless Normal FailedBinding: no persistent volumes available for this claim and no storage class is set
		late Normal WaitForFirstConsumer: waiting for first consumer to be created before binding
		local Warning ProvisioningFailed: no volume plugin matched name: kubernetes.io/no-provisioner
		named Warning VolumeMismatch: Cannot bind to requested volume "tiny": requested PV is too small
		rival Warning FailedBinding: volume "small" already bound to a different claim.
		third Warning ProvisioningFailed: storageclass.storage.k8s.io "manual" not found`)
	s.Do(s.Delete("pvc/used"))
	s.Do(s.Delete("pvc/second"))
	assert.Equal(t, []string{"large Failed second", "small Bound used", "tiny Available"}, volumes(s))
	s.ExpectEvents("PersistentVolume", "", "large Warning VolumeFailedDelete: host_path deleter only supports /tmp/.+ but received provided /nonexistent")
	s.Do(s.Delete("pod/user"))
	assert.Contains(t, volumes(s), "small Released used")
	s.Do(s.Delete("pvc/rival"))
	s.Do(s.Patch("pv/small", "spec: {claimRef: null}"))
	assert.Contains(t, volumes(s), "small Bound third")
}

// A claim for 1Gi takes one of two volumes, by Kubernetes' rules: the fewest access modes, and then the smallest.
func TestTheBestOfTwoVolumes(t *testing.T) {
	anyMode := func(v string) string { return strings.Replace(v, "ReadWriteOnce", "ReadWriteOnce, ReadOnlyMany", 1) }
	other := func(size string, spec ...string) string { return volume("other", size, append(spec, hostPath)...) }
	best := func(size string) string { return volume("best", size, manual, hostPath) }
	for name, pair := range map[string][]string{
		"an exact fit":         {other("2Gi", manual), best("1Gi")},
		"a byte short":         {other("1073741823", manual), best("9Gi")},
		"fewer access modes":   {anyMode(other("1Gi", manual)), best("9Gi")},
		"more, if it must":     {other("1Mi", manual), anyMode(best("9Gi"))},
		"the same class":       {other("1Gi", "storageClassName: slow"), best("9Gi")},
		"the same volume mode": {other("1Gi", manual, "volumeMode: Block"), best("9Gi")},
		"the older of equals":  {best("2Gi"), other("2Gi", manual)},
	} {
		s := simtest.New(t)
		s.Load(pair...)
		s.Load(claim("data", manual))
		assert.Equal(t, []string{"best Bound data", "other Available"}, volumes(s), name)
	}
}

func TestWaitingClaimsTakeVolumesThatComeLater(t *testing.T) {
	s := simtest.New(t)
	s.Load(claim("picky", manual+", selector: {matchLabels: {id: c}}"), claim("any", manual), claim("block", manual+", volumeMode: Block"), claim("chosen", "storageClassName: other"))
	s.Load(volume("a", "9Gi", manual, hostPath), volume("b", "2Gi", manual, hostPath), volume("c", "5Gi", manual, hostPath),
		volume("d", "1Gi", manual, hostPath, "claimRef: {namespace: default, name: chosen}"),
		strings.Replace(volume("e", "1Gi", manual, hostPath), "ReadWriteOnce", "ReadOnlyMany", 1))
	assert.Equal(t, []string{"a Available", "b Bound any", "c Bound picky", "d Bound chosen", "e Available"}, volumes(s))
}

func TestVolumeIsMadeWhereTheFirstConsumerRuns(t *testing.T) {
	for zone, want := range map[string]string{"": "kubernetes.io/hostname [node-1]", "east": "topology.kubernetes.io/zone [east]"} {
		s := simtest.New(t, kubetick.WithNodeGroups(kubetick.Nodes{Count: 1, Zone: zone}))
		s.Load(class("late", "provisioner: example.com/disk, volumeBindingMode: WaitForFirstConsumer, reclaimPolicy: Retain"), claim("data", "storageClassName: late"))
		assert.Empty(t, volumes(s))
		s.Load(user("data"))
		place := s.All("pv")[0].(*corev1.PersistentVolume).Spec.NodeAffinity.Required.NodeSelectorTerms[0].MatchExpressions[0]
		assert.Equal(t, want, fmt.Sprint(place.Key, " ", place.Values))
		s.Do(s.Delete("pod/user"))
		s.Do(s.Delete("pvc/data"))
		assert.Equal(t, []string{"pvc-<uid> Released data"}, volumes(s))
	}
}

func TestSchedulerChoosesALocalVolume(t *testing.T) {
	s := simtest.New(t)
	s.Load(class("manual", "provisioner: kubernetes.io/no-provisioner, volumeBindingMode: WaitForFirstConsumer"), claim("data", manual),
		volume("disk", "1Gi", manual, "local: {path: /disk}", "nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [node-2]}]}]}}"))
	assert.Equal(t, []string{"disk Available"}, volumes(s))
	s.Load(user("data"))
	assert.Equal(t, []string{"disk Bound data"}, volumes(s))
	assert.Equal(t, "node-2=1", s.Placement(""))
}

func TestDefaultClassThatComesLater(t *testing.T) {
	s := simtest.New(t)
	s.Do(s.Annotate("storageclass/standard", "storageclass.kubernetes.io/is-default-class-"))
	s.Load(claim("data", ""), claim("none", `storageClassName: ""`))
	s.Expect("pvc", "pvc data phase=Pending\npvc none phase=Pending")
	s.Do(s.Annotate("storageclass/standard", "storageclass.kubernetes.io/is-default-class=true"))
	s.Expect("pvc", "pvc data phase=Bound\npvc none phase=Pending")
}

func TestClaimGrows(t *testing.T) {
	s := simtest.New(t)
	s.Load(class("elastic", "provisioner: example.com/disk, allowVolumeExpansion: true"), claim("data", "storageClassName: elastic"))
	s.Do(s.Patch("pvc/data", "spec: {resources: {requests: {storage: 3Gi}}}"))
	c := simtest.Get[corev1.PersistentVolumeClaim](s, "data")
	assert.Equal(t, "3Gi", c.Status.Capacity.Storage().String())
	assert.Equal(t, "3Gi", simtest.Get[corev1.PersistentVolume](s, c.Spec.VolumeName).Spec.Capacity.Storage().String())
}

func TestBoundVolumeOutlastsItsDeletionUnlessForced(t *testing.T) {
	s := simtest.New(t)
	s.Load(volume("a", "1Gi", manual, hostPath), volume("b", "1Gi", manual, hostPath), claim("first", manual), claim("second", manual))
	s.Do(s.Delete("pv/a"))
	s.Do(s.Delete("pv/b"))
	assert.Equal(t, []string{"a Bound first", "b Bound second"}, volumes(s))
	s.Do(s.Delete("pvc/first"))
	s.Do(s.Patch("pv/b", "metadata: {finalizers: null}"))
	assert.Empty(t, volumes(s))
	s.Expect("pvc", "pvc second phase=Lost")
	s.ExpectEvents("PersistentVolumeClaim", "ClaimLost", "second Warning ClaimLost: Bound claim has lost its PersistentVolume. Data on the volume is lost!")
}

func TestRecycledVolumeServesTheNextClaim(t *testing.T) {
	s := simtest.New(t)
	s.Load(volume("a", "1Gi", manual, hostPath, "persistentVolumeReclaimPolicy: Recycle"), claim("first", manual), claim("second", manual))
	s.Do(s.Delete("pvc/first"))
	assert.Equal(t, []string{"a Bound second"}, volumes(s))
}
