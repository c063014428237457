// Package operator puts controller-runtime on a cluster, so that an operator is tested with none of its code changed.
//
// [Client] is a client.Client for any scheme. Custom kinds need their
// CustomResourceDefinition: apply it, or let [Define] make one from the Go type.
// [AddDefaulter] and [AddValidator] call an operator's webhooks in process.
//
// # Repeatable mode
//
// [Register] runs a reconciler in the cluster's own loop, on the goroutine that drives
// time. RequeueAfter and back-off use simulated time, its writes are in the journal,
// and one seed gives one history. Inside testing/synctest, [LeadBubble] makes
// time.Now and metav1.Now read simulated time too.
//
// The reconciler's reads are never stale, and nothing is resynced. Sources other
// than the cluster's objects, and event handlers other than map functions, are not modelled.
//
// # Unchanged mode
//
// [FollowBubble] runs a whole manager, or any client-go program that polls and sleeps,
// inside testing/synctest, with the cluster following the bubble's clock. The order
// of goroutines is not repeatable there, so neither are names, versions or the history.
package operator
