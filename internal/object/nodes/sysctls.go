package nodes

import (
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
)

// safeSysctls are those that every kubelet allows.
var safeSysctls = []string{
	"kernel.shm_rmid_forced", "net.ipv4.ip_local_port_range", "net.ipv4.ip_local_reserved_ports", "net.ipv4.ip_unprivileged_port_start",
	"net.ipv4.ping_group_range", "net.ipv4.tcp_fin_timeout", "net.ipv4.tcp_keepalive_intvl", "net.ipv4.tcp_keepalive_probes",
	"net.ipv4.tcp_keepalive_time", "net.ipv4.tcp_rmem", "net.ipv4.tcp_syncookies", "net.ipv4.tcp_wmem",
}

// ForbiddenSysctls returns, with dots, the sysctls of a pod that are neither safe nor
// allowed by a list in the form of a kubelet's --allowed-unsafe-sysctls, such as "net.core.somaxconn,kernel.msg*".
func ForbiddenSysctls(spec *corev1.PodSpec, allowed string) (names []string) {
	if spec.SecurityContext == nil {
		return nil
	}
	for _, sysctl := range spec.SecurityContext.Sysctls {
		name := dotted(sysctl.Name)
		if !slices.Contains(safeSysctls, name) && !allows(allowed, name) {
			names = append(names, name)
		}
	}
	return names
}

func allows(patterns, name string) bool {
	for pattern := range strings.SplitSeq(patterns, ",") {
		if start, open := strings.CutSuffix(dotted(pattern), "*"); name == start || open && strings.HasPrefix(name, start) {
			return true
		}
	}
	return false
}

// dotted rewrites a name that is separated by slashes. A dot in such a name is part of a word, and becomes a slash.
func dotted(name string) string {
	if at := strings.IndexAny(name, "./"); at < 0 || name[at] == '.' {
		return name
	}
	return strings.NewReplacer("/", ".", ".", "/").Replace(name)
}
