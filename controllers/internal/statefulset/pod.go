package statefulset

import (
	"slices"
	"strconv"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/kubetick/kubetick/controllers"
	"github.com/kubetick/kubetick/controllers/internal/history"
	"github.com/kubetick/kubetick/controllers/internal/workload"
	"github.com/kubetick/kubetick/internal/object/meaning"
	"github.com/kubetick/kubetick/internal/object/owned"
	"github.com/kubetick/kubetick/journal"
)

var (
	failedCreate = &journal.Reason{
		Name: "FailedCreate", Event: corev1.EventTypeWarning, Meaning: meaning.CannotCreate,
		Message: "create Pod {name}-{0} in StatefulSet {name} failed error: {text}",
	}
	failedUpdate = &journal.Reason{Name: "FailedUpdate", Event: corev1.EventTypeWarning, Message: "update Pod {name}-{0} in StatefulSet {name} failed error: {text}"}
	nameTaken    = &journal.Reason{
		Name: "NameTaken", Meaning: meaning.CannotCreate,
		Message: "Could not create {name}-{0}", Why: "a pod that is not the set's has that name",
	}
)

// splitName takes a name such as "db-3" apart.
func splitName(name string) (parent string, ordinal int64, ok bool) {
	dash := strings.LastIndexByte(name, '-')
	digits := name[dash+1:]
	if dash < 0 || digits == "" || digits[0] > '9' || digits[0] == '0' && digits != "0" {
		return "", 0, false
	}
	ordinal, err := strconv.ParseInt(digits, 10, 32)
	return name[:dash], ordinal, err == nil
}

// versionAt returns the template and the revision that a new pod gets. Below the
// partition that is the current one. A RollingUpdate with no rollingUpdate block
// takes status.currentReplicas for its partition.
func (p *pass) versionAt(ordinal int64) (template *corev1.PodTemplateSpec, revision string, err error) {
	var partition int32
	if strategy := p.set.Spec.UpdateStrategy; strategy.RollingUpdate != nil {
		partition = *strategy.RollingUpdate.Partition
	} else if strategy.Type == appsv1.RollingUpdateStatefulSetStrategyType {
		partition = p.set.Status.CurrentReplicas
	}
	if p.current == p.update || ordinal >= p.wanted.from+int64(partition) {
		return &p.set.Spec.Template, p.update.Name, nil
	}
	if p.currentTemplate == nil {
		p.currentTemplate, err = history.Template(p.env, p.current)
	}
	return p.currentTemplate, p.current.Name, err
}

func (p *pass) create(ordinal int64, reason *journal.Reason) error {
	template, revision, err := p.versionAt(ordinal)
	if err != nil {
		return err
	}
	pod := workload.NewPod(p.set, template)
	pod.Name = pod.GenerateName + strconv.FormatInt(ordinal, 10)
	pod.Labels = p.identity(pod)
	pod.Labels[appsv1.StatefulSetRevisionLabel] = revision
	pod.Spec.Hostname, pod.Spec.Subdomain, pod.Spec.Volumes = pod.Name, p.set.Spec.ServiceName, p.volumes(pod)
	if err = p.createClaims(pod, ordinal); err == nil {
		o := p.env.Options(reason.Text(p.set.Name, int32(ordinal)))
		if reason == createdAtOnce {
			o.Wanted = *p.set.Spec.Replicas
		}
		_, err = p.env.Server.Create(pod, o)
	}
	if apierrors.IsAlreadyExists(err) {
		p.env.Record(nameTaken.Note(int32(ordinal)))
		return err
	}
	if err == nil {
		_, err = p.retain(pod, ordinal, true)
		p.mark(p.id, ordinal, unchecked, err != nil)
	}
	if err != nil {
		p.env.Record(failedCreate.Text(err.Error(), int32(ordinal)))
	}
	return err
}

// identity returns a copy of a pod's labels, with those that give its name and ordinal.
func (p *pass) identity(pod *corev1.Pod) map[string]string {
	labels := owned.Labelled(pod.Labels, appsv1.StatefulSetPodNameLabel, pod.Name)
	labels[appsv1.PodIndexLabel] = pod.Name[len(p.set.Name)+1:]
	return labels
}

// volumes returns a volume for each of a pod's claims, and then its others.
func (p *pass) volumes(pod *corev1.Pod) []corev1.Volume {
	templates := p.set.Spec.VolumeClaimTemplates
	if len(templates) == 0 {
		return pod.Spec.Volumes
	}
	volumes := make([]corev1.Volume, 0, len(templates)+len(pod.Spec.Volumes))
	add := func(volume corev1.Volume) {
		if !slices.ContainsFunc(volumes, func(v corev1.Volume) bool { return v.Name == volume.Name }) {
			volumes = append(volumes, volume)
		}
	}
	for i := range templates {
		source := &corev1.PersistentVolumeClaimVolumeSource{ClaimName: claimName(&templates[i], pod)}
		add(corev1.Volume{Name: templates[i].Name, VolumeSource: corev1.VolumeSource{PersistentVolumeClaim: source}})
	}
	for _, volume := range pod.Spec.Volumes {
		add(volume)
	}
	return volumes
}

func (p *pass) mountsClaims(pod *corev1.Pod) bool {
	for i := range p.set.Spec.VolumeClaimTemplates {
		template := &p.set.Spec.VolumeClaimTemplates[i]
		if !slices.ContainsFunc(pod.Spec.Volumes, func(v corev1.Volume) bool {
			return v.Name == template.Name && v.PersistentVolumeClaim != nil && v.PersistentVolumeClaim.ClaimName == claimName(template, pod)
		}) {
			return false
		}
	}
	return true
}

func (p *pass) podOf(m member) *corev1.Pod {
	pod, _ := controllers.Get[*corev1.Pod](p.env, m.pod)
	return pod
}

// check repairs a wanted pod and its claims.
func (p *pass) check(m member) error {
	if err := p.restoreClaims(m); err != nil {
		return err
	}
	if err := p.repair(m); err != nil {
		p.env.Record(failedUpdate.Text(err.Error(), int32(m.ordinal)))
		return err
	}
	p.mark(p.id, m.ordinal, unchecked, false)
	return nil
}

// repair fails for an adopted pod that lacks a claim's volume, since no pod can gain one.
func (p *pass) repair(m member) error {
	pod, note := p.podOf(m), repaired.Text(p.set.Name, int32(m.ordinal))
	mounts := p.mountsClaims(pod)
	if !mounts {
		if err := p.createClaims(pod, m.ordinal); err != nil {
			return err
		}
	}
	moved, err := p.retain(pod, m.ordinal, false)
	if err == nil && (!mounts || pod.Labels[appsv1.StatefulSetPodNameLabel] != pod.Name) {
		next := *pod
		if next.Labels = p.identity(pod); !mounts {
			next.Spec.Volumes = p.volumes(pod)
		}
		_, err = p.env.Update(m.pod, &next, note)
	} else if err == nil && moved {
		p.env.Record(note)
	}
	return err
}

func (p *pass) checkSurplus(m member) error {
	_, err := p.retain(p.podOf(m), m.ordinal, false)
	p.mark(p.id, m.ordinal, unchecked, err != nil)
	return err
}
