package validation

import (
	"path"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	apivalidation "k8s.io/apimachinery/pkg/api/validation"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	metavalidation "k8s.io/apimachinery/pkg/apis/meta/v1/validation"
	"k8s.io/apimachinery/pkg/util/intstr"
	syntax "k8s.io/apimachinery/pkg/util/validation"
)

// The checks here accept the usual spellings by a scan of their bytes, and
// leave the verdict on any other, and its wording, to apimachinery.

func isLowerOrDigit(c byte) bool { return 'a' <= c && c <= 'z' || '0' <= c && c <= '9' }
func isAlphanumeric(c byte) bool { return isLowerOrDigit(c) || 'A' <= c && c <= 'Z' }

func isDNSLabel(s string) bool {
	for i := range len(s) {
		if !isLowerOrDigit(s[i]) && (s[i] != '-' || i == 0 || i == len(s)-1) {
			return false
		}
	}
	return s != "" && len(s) <= syntax.DNS1123LabelMaxLength
}

func isPlainSubdomain(s string) bool {
	for part := range strings.SplitSeq(s, ".") {
		if !isDNSLabel(part) {
			return false
		}
	}
	return len(s) <= syntax.DNS1123SubdomainMaxLength
}

func isLabelValue(s string) bool {
	for i := range len(s) {
		if c := s[i]; !isAlphanumeric(c) && (c != '-' && c != '_' && c != '.' || i == 0 || i == len(s)-1) {
			return false
		}
	}
	return len(s) <= syntax.LabelValueMaxLength
}

func isPlainQualifiedName(s string) bool {
	if prefix, name, found := strings.Cut(s, "/"); found {
		return name != "" && isPlainSubdomain(prefix) && isLabelValue(name)
	}
	return s != "" && isLabelValue(s)
}

// IsPrefixedName reports, by a quick scan, whether a name is plainly one such as example.com/name.
func IsPrefixedName(s string) bool { return strings.Contains(s, "/") && isPlainQualifiedName(s) }

func (p place) dnsLabel(s string) {
	if !isDNSLabel(s) {
		explain(p, s, syntax.IsDNS1123Label(s))
	}
}

func (p place) subdomain(s string) { explain(p, s, subdomainName(s, false)) }

func (p place) qualifiedName(s string) {
	if !isPlainQualifiedName(s) {
		explain(p, s, syntax.IsQualifiedName(s))
	}
}

func (p place) labelValue(s string) {
	if !isLabelValue(s) {
		explain(p, s, syntax.IsValidLabelValue(s))
	}
}

func (p place) dataKey(s string) {
	if s == "" || !isLabelValue(s) {
		explain(p, s, syntax.IsConfigMapKey(s))
	}
}

func (p place) labels(labels map[string]string) {
	entries(p, labels, func(key, value string) {
		p.qualifiedName(key)
		p.labelValue(value)
	})
}

func (p place) annotations(annotations map[string]string) {
	size := 0
	entries(p, annotations, func(key, value string) {
		size += len(key) + len(value)
		if !isPlainQualifiedName(key) {
			explain(p, key, syntax.IsQualifiedName(strings.ToLower(key)))
		}
	})
	if size > apivalidation.TotalAnnotationSizeLimitB {
		p.tooLong(apivalidation.TotalAnnotationSizeLimitB)
	}
}

func (p place) selector(s *metav1.LabelSelector) {
	if s == nil {
		return
	}
	p.in("matchLabels").labels(s.MatchLabels)
	for i, requirement := range s.MatchExpressions {
		p.add(metavalidation.ValidateLabelSelectorRequirement(requirement,
			metavalidation.LabelSelectorValidationOptions{}, p.in("matchExpressions").at(i).path)...)
	}
}

func (p place) portNumber(port int32) { explain(p, port, syntax.IsValidPortNum(int(port))) }

func (p place) portName(name string) {
	if len(name) > 15 || !isDNSLabel(name) || name[0] < 'a' || strings.Contains(name, "--") {
		explain(p, name, syntax.IsValidPortName(name))
	}
}

func (p place) port(port intstr.IntOrString) {
	if port.Type == intstr.Int {
		p.portNumber(port.IntVal)
	} else {
		p.portName(port.StrVal)
	}
}

func (p place) protocol(protocol corev1.Protocol) {
	requiredOneOf(p, protocol, corev1.ProtocolSCTP, corev1.ProtocolTCP, corev1.ProtocolUDP)
}

func (p place) ip(s string)   { p.add(syntax.IsValidIPForLegacyField(p.path, s, false, nil)...) }
func (p place) cidr(s string) { p.add(syntax.IsValidCIDRForLegacyField(p.path, s, false, nil)...) }

func (p place) between(value int64, low, high int) {
	if value < int64(low) || value > int64(high) {
		p.invalid(value, syntax.InclusiveRangeError(low, high))
	}
}

// percent reads a value such as "25%".
func percent(v *intstr.IntOrString) (n int, ok bool) {
	digits, ok := strings.CutSuffix(v.StrVal, "%")
	if !ok || digits == "" || strings.ContainsFunc(digits, func(r rune) bool { return r < '0' || r > '9' }) {
		return 0, false
	}
	n, _ = strconv.Atoi(digits) // Too large a number becomes the largest.
	return n, true
}

// amount is the number in a count or a percentage, or 0 if it holds none.
func amount(v *intstr.IntOrString) int {
	if v == nil {
		return 0
	}
	if n, ok := percent(v); ok {
		return n
	}
	return v.IntValue()
}

func (p place) countOrPercent(v *intstr.IntOrString) {
	if v == nil {
		return
	}
	if v.Type == intstr.Int {
		nonNegative(p, v.IntVal)
	} else if _, ok := percent(v); !ok {
		explain(p, v, syntax.IsValidPercent(v.StrVal))
	}
}

func (p place) atMostAll(v *intstr.IntOrString) {
	if v == nil {
		return
	}
	if n, _ := percent(v); n > 100 {
		p.invalid(v, "must not be greater than 100%")
	}
}

func hasBacksteps(file string) bool {
	return strings.Contains(file, "..") && slices.Contains(strings.Split(file, "/"), "..")
}

func (p place) noBacksteps(file string) {
	if hasBacksteps(file) {
		p.invalid(file, "must not contain '..'")
	}
}

func (p place) relativePath(file string) {
	if path.IsAbs(file) {
		p.invalid(file, "must be a relative path")
	}
	p.noBacksteps(file)
}
