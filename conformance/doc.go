// Package conformance holds kubetick to recordings of real Kubernetes 1.34.3.
//
// Each file NAME.case is a script of commands and looks at the cluster, and
// NAME.recorded is what a real control plane made of it. The test plays each
// script on kubetick, with real kubectl, and wants the same transcript.
//
// Each file NAME.yaml is the life of a pod, and NAME.recorded is what a real
// kubelet made of it. The test checks those without kubectl.
//
// The program in cmd/conform makes the recordings. README.md describes both.
package conformance
