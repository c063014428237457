// Package nodes knows what every node carries, and which pods its labels and taints suit.
package nodes

import (
	"maps"

	corev1 "k8s.io/api/core/v1"
)

// KubeletVersion is the release of Kubernetes that is simulated.
const KubeletVersion = "v1.34.3"

// betaLabels pairs each stable label with the old one that Kubernetes keeps equal to it.
var betaLabels = [][2]string{{corev1.LabelOSStable, "beta.kubernetes.io/os"}, {corev1.LabelArchStable, "beta.kubernetes.io/arch"}}

// WithBetaLabels returns a node's labels with the old names of its system and architecture, and whether that changed them.
func WithBetaLabels(labels map[string]string) (complete map[string]string, changed bool) {
	for _, pair := range betaLabels {
		if value, ok := labels[pair[0]]; ok && labels[pair[1]] != value {
			labels, changed = maps.Clone(labels), true
			labels[pair[1]] = value
		}
	}
	return labels, changed
}
