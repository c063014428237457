package validation

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"strings"

	corev1 "k8s.io/api/core/v1"
)

const sysctlFormat = `^([a-z0-9]([-_a-z0-9]*[a-z0-9])?[\./])*[a-z0-9]([-_a-z0-9]*[a-z0-9])?$`

var sysctlName = regexp.MustCompile(sysctlFormat)

func unixID(p place, id *int64) {
	if id != nil {
		p.between(*id, 0, math.MaxInt32)
	}
}

func podSecurity(spec place, pod *corev1.PodSpec) {
	p, sc := spec.in("securityContext"), pod.SecurityContext
	if sc == nil {
		return
	}
	unixID(p.in("fsGroup"), sc.FSGroup)
	unixID(p.in("runAsUser"), sc.RunAsUser)
	unixID(p.in("runAsGroup"), sc.RunAsGroup)
	for i := range sc.SupplementalGroups {
		unixID(p.in("supplementalGroups").at(i), &sc.SupplementalGroups[i])
	}
	if is(pod.ShareProcessNamespace, true) && pod.HostPID {
		p.in("shareProcessNamespace").invalid(true, "ShareProcessNamespace and HostPID cannot both be enabled")
	}
	sysctls(p.in("sysctls"), pod)
	oneOfIfSet(p.in("fsGroupChangePolicy"), sc.FSGroupChangePolicy, corev1.FSGroupChangeAlways, corev1.FSGroupChangeOnRootMismatch)
	seccomp(p.in("seccompProfile"), sc.SeccompProfile)
	appArmor(p.in("appArmorProfile"), sc.AppArmorProfile)
	oneOfIfSet(p.in("supplementalGroupsPolicy"), sc.SupplementalGroupsPolicy, corev1.SupplementalGroupsPolicyMerge, corev1.SupplementalGroupsPolicyStrict)
	oneOfIfSet(p.in("seLinuxChangePolicy"), sc.SELinuxChangePolicy, corev1.SELinuxChangePolicyRecursive)
}

func sysctls(list place, pod *corev1.PodSpec) {
	var seen set[string]
	for i, sysctl := range pod.SecurityContext.Sysctls {
		p, name := list.at(i).in("name"), sysctl.Name
		switch {
		case !p.present(name):
		case len(name) > 253 || !sysctlName.MatchString(name):
			p.invalid(name, "must have at most 253 characters and match regex "+sysctlFormat)
		case seen.repeats(name):
			p.duplicate(name)
		}
		dotted := strings.ReplaceAll(name, "/", ".")
		if pod.HostNetwork && strings.HasPrefix(dotted, "net.") {
			p.invalid(name, "may not be specified when 'hostNetwork' is true")
		}
		if pod.HostIPC && isIPCSysctl(dotted) {
			p.invalid(name, "may not be specified when 'hostIPC' is true")
		}
	}
}

func isIPCSysctl(name string) bool {
	return name == "kernel.sem" || strings.HasPrefix(name, "kernel.shm") || strings.HasPrefix(name, "kernel.msg") || strings.HasPrefix(name, "fs.mqueue.")
}

func containerSecurity(p place, sc *corev1.SecurityContext, pod *corev1.PodSpec) {
	if sc == nil {
		return
	}
	unixID(p.in("runAsUser"), sc.RunAsUser)
	unixID(p.in("runAsGroup"), sc.RunAsGroup)
	oneOfIfSet(p.in("procMount"), sc.ProcMount, corev1.DefaultProcMount, corev1.UnmaskedProcMount)
	if is(sc.ProcMount, corev1.UnmaskedProcMount) && !is(pod.HostUsers, false) {
		p.in("procMount").invalid(sc.ProcMount, "`hostUsers` must be false to use `Unmasked`")
	}
	seccomp(p.in("seccompProfile"), sc.SeccompProfile)
	if is(sc.AllowPrivilegeEscalation, false) {
		if is(sc.Privileged, true) {
			p.invalid(sc, "cannot set `allowPrivilegeEscalation` to false and `privileged` to true")
		}
		for _, capability := range orZero(sc.Capabilities).Add {
			if capability == "CAP_SYS_ADMIN" {
				p.invalid(sc, "cannot set `allowPrivilegeEscalation` to false and `capabilities.Add` CAP_SYS_ADMIN")
			}
		}
	}
	appArmor(p.in("appArmorProfile"), sc.AppArmorProfile)
}

func seccomp(p place, profile *corev1.SeccompProfile) {
	if profile == nil {
		return
	}
	if profile.Type == "" {
		p.in("type").required("type is required when seccompProfile is set")
	} else {
		oneOf(p.in("type"), profile.Type, "Localhost", "RuntimeDefault", "Unconfined")
	}
	switch file, at := profile.LocalhostProfile, p.in("localhostProfile"); {
	case profile.Type != corev1.SeccompProfileTypeLocalhost && file != nil:
		at.invalid(profile, "can only be set when seccomp type is Localhost")
	case file != nil:
		at.relativePath(*file)
	case profile.Type == corev1.SeccompProfileTypeLocalhost:
		at.required("must be set when seccomp type is Localhost")
	}
}

func appArmor(p place, profile *corev1.AppArmorProfile) {
	if profile == nil {
		return
	}
	name, at := orZero(profile.LocalhostProfile), p.in("localhostProfile")
	switch profile.Type {
	case corev1.AppArmorProfileTypeLocalhost:
		switch {
		case name == "":
			at.required("must be set when AppArmor type is Localhost")
		case strings.TrimSpace(name) != name:
			at.invalid(name, "must not be padded with whitespace")
		case len(name) > 4095:
			at.tooLong(4095)
		}
	case corev1.AppArmorProfileTypeRuntimeDefault, corev1.AppArmorProfileTypeUnconfined:
		if profile.LocalhostProfile != nil {
			at.invalid(name, "can only be set when AppArmor type is Localhost")
		}
	case "":
		p.in("type").required("type is required when appArmorProfile is set")
	default:
		oneOf(p.in("type"), profile.Type, "Localhost", "RuntimeDefault", "Unconfined")
	}
}

// hostProcess checks Windows containers that run as processes of the host.
func hostProcess(p place, spec *corev1.PodSpec) {
	var ofPod *bool
	if sc := spec.SecurityContext; sc != nil {
		ofPod = orZero(sc.WindowsOptions).HostProcess
	}
	onHost := 0
	eachContainer(p, spec, func(at place, c *corev1.Container) {
		own := orZero(orZero(c.SecurityContext).WindowsOptions).HostProcess
		if own != nil && ofPod != nil && *own != *ofPod {
			at.in("securityContext.windowsOptions.hostProcess").invalid(*own,
				fmt.Sprint("pod hostProcess value must be identical if both are specified, was ", *ofPod))
		}
		onHost += count(is(cmp.Or(own, ofPod), true))
	})
	if onHost > 0 && onHost != len(spec.InitContainers)+len(spec.Containers)+len(spec.EphemeralContainers) {
		p.invalid("", "If pod contains any hostProcess containers then all containers must be HostProcess containers")
	}
	if onHost > 0 && !spec.HostNetwork {
		p.in("hostNetwork").invalid(false, "hostNetwork must be true if pod contains any hostProcess containers")
	}
}

func userNamespace(p place, spec *corev1.PodSpec) {
	if !is(spec.HostUsers, false) {
		return
	}
	const detail = "when `hostUsers` is false"
	forbidSet(p, detail, []optional{{"hostNetwork", spec.HostNetwork}, {"HostPID", spec.HostPID}, {"HostIPC", spec.HostIPC}})
	eachContainer(p, spec, func(at place, c *corev1.Container) {
		if len(c.VolumeDevices) > 0 {
			at.in("volumeDevices").forbidden(detail)
		}
	})
}

func eachContainer(p place, spec *corev1.PodSpec, visit func(place, *corev1.Container)) {
	for i := range spec.InitContainers {
		visit(p.in("initContainers").at(i), &spec.InitContainers[i])
	}
	for i := range spec.Containers {
		visit(p.in("containers").at(i), &spec.Containers[i])
	}
	for i := range spec.EphemeralContainers {
		visit(p.in("ephemeralContainers").at(i), (*corev1.Container)(&spec.EphemeralContainers[i].EphemeralContainerCommon))
	}
}

// operatingSystem refuses the settings of the system that a pod does not run on.
func operatingSystem(p place, spec *corev1.PodSpec) {
	if spec.OS == nil {
		return
	}
	switch spec.OS.Name {
	case corev1.Linux:
		const detail = "windows options cannot be set for a linux pod"
		forbidSet(p.in("securityContext"), detail, []optional{{"windowsOptions", orZero(spec.SecurityContext).WindowsOptions != nil}})
		eachContainer(p, spec, func(at place, c *corev1.Container) {
			forbidSet(at.in("securityContext"), detail, []optional{{"windowsOptions", orZero(c.SecurityContext).WindowsOptions != nil}})
		})
	case corev1.Windows:
		windowsPod(p, spec)
	case "":
		p.in("os").in("name").required("")
	default:
		oneOf(p.in("os"), spec.OS.Name, corev1.Linux, corev1.Windows)
	}
}

func windowsPod(p place, spec *corev1.PodSpec) {
	const detail = "cannot be set for a windows pod"
	sc := orZero(spec.SecurityContext)
	forbidSet(p, detail, []optional{
		{"securityContext.appArmorProfile", sc.AppArmorProfile != nil}, {"securityContext.seLinuxOptions", sc.SELinuxOptions != nil},
		{"hostUsers", spec.HostUsers != nil}, {"hostPID", spec.HostPID}, {"hostIPC", spec.HostIPC},
		{"securityContext.seccompProfile", sc.SeccompProfile != nil}, {"securityContext.fsGroup", sc.FSGroup != nil},
		{"securityContext.fsGroupChangePolicy", sc.FSGroupChangePolicy != nil}, {"securityContext.sysctls", len(sc.Sysctls) > 0},
		{"shareProcessNamespace", spec.ShareProcessNamespace != nil},
		{"securityContext.runAsUser", sc.RunAsUser != nil}, {"securityContext.runAsGroup", sc.RunAsGroup != nil},
		{"securityContext.supplementalGroups", sc.SupplementalGroups != nil},
		{"securityContext.supplementalGroupsPolicy", sc.SupplementalGroupsPolicy != nil},
		{"securityContext.seLinuxChangePolicy", sc.SELinuxChangePolicy != nil},
	})
	eachContainer(p, spec, func(at place, c *corev1.Container) {
		sc := orZero(c.SecurityContext)
		forbidSet(at.in("securityContext"), detail, []optional{
			{"appArmorProfile", sc.AppArmorProfile != nil}, {"seLinuxOptions", sc.SELinuxOptions != nil},
			{"seccompProfile", sc.SeccompProfile != nil}, {"capabilities", sc.Capabilities != nil},
			{"readOnlyRootFilesystem", sc.ReadOnlyRootFilesystem != nil}, {"privileged", sc.Privileged != nil},
			{"allowPrivilegeEscalation", sc.AllowPrivilegeEscalation != nil}, {"procMount", sc.ProcMount != nil},
			{"runAsUser", sc.RunAsUser != nil}, {"runAsGroup", sc.RunAsGroup != nil},
		})
	})
}
