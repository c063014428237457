package validation

import (
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/diff"
)

// podEphemeralContainers checks a write to the ephemeralcontainers subresource, which may only add to them.
func podEphemeralContainers(root place, p, old *corev1.Pod) {
	if isStatic(old) {
		root.in("").forbidden("static pods do not support ephemeral containers")
		return
	}
	podSpec(root.in("spec"), &p.Spec, p)
	at, now := root.in("spec").in("ephemeralContainers"), p.Spec.EphemeralContainers
	for _, was := range old.Spec.EphemeralContainers {
		if i := slices.IndexFunc(now, func(c corev1.EphemeralContainer) bool { return c.Name == was.Name }); i < 0 {
			at.forbidden(fmt.Sprintf("existing ephemeral containers %q may not be removed\n", was.Name))
		} else if !same(&now[i], &was) {
			at.forbidden(fmt.Sprintf("existing ephemeral containers %q may not be changed\n%s", was.Name, diff.Diff(shown(was), shown(now[i]))))
		}
	}
}

// checkEphemeral takes the names of the containers before it.
func (s *podScope) checkEphemeral(p place, e *corev1.EphemeralContainer, names *set[string]) {
	const detail = "cannot be set for an Ephemeral Container"
	c := (*corev1.Container)(&e.EphemeralContainerCommon)
	s.checkContainer(p, c)
	if names.repeats(c.Name) {
		p.in("name").duplicate(c.Name)
	}
	if target := e.TargetContainerName; target != "" && !hasContainer(s.spec, target) {
		p.in("targetContainerName").notFound(target)
	}
	forbidSet(p, detail, []optional{
		{"ports", len(c.Ports) > 0}, {"resources", len(c.Resources.Limits)+len(c.Resources.Requests)+len(c.Resources.Claims) > 0},
		{"resizePolicy", len(c.ResizePolicy) > 0}, {"livenessProbe", c.LivenessProbe != nil}, {"readinessProbe", c.ReadinessProbe != nil},
		{"startupProbe", c.StartupProbe != nil}, {"lifecycle", c.Lifecycle != nil},
	})
	for i, mount := range c.VolumeMounts {
		forbidSet(p.in("volumeMounts").at(i), detail, []optional{{"subPath", mount.SubPath != ""}, {"subPathExpr", mount.SubPathExpr != ""}})
	}
}
