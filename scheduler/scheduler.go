// Package scheduler decides where a pod fits.
package scheduler

// A Profile says how nodes are chosen. The zero value is Kubernetes' default.
type Profile struct{}
