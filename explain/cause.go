package explain

// A Cause is the word for a program at the end of a wait. The words are stable, and more may be added.
type Cause string

// Why a pod cannot be created.
const (
	Quota          Cause = "Quota"          // A ResourceQuota refuses it.
	ServiceAccount Cause = "ServiceAccount" // Its ServiceAccount does not exist.
	Refused        Cause = "Refused"        // Something else refuses it, such as a LimitRange or a webhook.
)

// Why a pod has no node.
const (
	NoRoom         Cause = "NoRoom"         // Nodes lack a resource, or there are none.
	Taint          Cause = "Taint"          // Nodes have a taint that it does not tolerate.
	Cordoned       Cause = "Cordoned"       // Nodes are cordoned.
	Affinity       Cause = "Affinity"       // A node selector, an affinity or an anti-affinity rules nodes out.
	Spread         Cause = "Spread"         // A topology spread constraint does.
	HostPort       Cause = "HostPort"       // Its host port is taken.
	Volume         Cause = "Volume"         // A claim is missing, unbound or out of reach.
	SchedulingGate Cause = "SchedulingGate" // It has a scheduling gate.
	Unschedulable  Cause = "Unschedulable"  // Something else rules nodes out, such as a user's filter.
)

// Why a pod is not ready, or not done.
const (
	Image         Cause = "Image"         // An image cannot be pulled.
	Config        Cause = "Config"        // A ConfigMap, a Secret or one of their keys is missing.
	MultiAttach   Cause = "MultiAttach"   // A volume that can be on only one node is attached to another.
	Crash         Cause = "Crash"         // A container has exited.
	Probe         Cause = "Probe"         // A probe has yet to pass, or has had a container killed.
	ReadinessGate Cause = "ReadinessGate" // A readiness gate is closed.
	NodeDown      Cause = "NodeDown"      // A node is silent, not ready or gone.
	Starting      Cause = "Starting"      // It is starting, or has not been ready for minReadySeconds.
	Resize        Cause = "Resize"        // Its kubelet holds a resize back.
	Running       Cause = "Running"       // A Job's pod is at work.
)

// Why a controller goes no further.
const (
	Paused       Cause = "Paused"       // A Deployment is paused.
	Suspended    Cause = "Suspended"    // A Job or a CronJob is suspended, or a Job's parallelism is 0.
	Partition    Cause = "Partition"    // A StatefulSet's partition keeps pods at an old revision.
	OnDelete     Cause = "OnDelete"     // Old pods stay until somebody deletes them.
	OrderedReady Cause = "OrderedReady" // A StatefulSet waits for a broken pod that it would otherwise replace.
	Failed       Cause = "Failed"       // A Job or a pod has failed for good.
	BackOff      Cause = "BackOff"      // A Job waits before it replaces a failed pod.
	Schedule     Cause = "Schedule"     // A CronJob missed a run, or never fires.
	Metrics      Cause = "Metrics"      // An autoscaler cannot read a metric.
	ScaleTarget  Cause = "ScaleTarget"  // An autoscaler's target is missing, ambiguous or scaled to zero.
	MaxReplicas  Cause = "MaxReplicas"  // An autoscaler wants more than it may have.
	NoConsumer   Cause = "NoConsumer"   // A claim is bound only once a pod that uses it has a node.
	NotReady     Cause = "NotReady"     // A custom resource says that it is not ready.
	Controller   Cause = "Controller"   // A loop has yet to act, or is switched off.
)

// Why something does not go away.
const (
	Budget      Cause = "Budget"      // A PodDisruptionBudget allows no eviction.
	Draining    Cause = "Draining"    // A drain has yet to get to it, or may not evict it.
	Finalizer   Cause = "Finalizer"   // A finalizer holds it.
	Terminating Cause = "Terminating" // A pod is stopping.
)
