package saved

import (
	"slices"
	"strings"

	"github.com/kubetick/kubetick/internal/object/meaning"
	"github.com/kubetick/kubetick/journal"
)

// In version 1 a reason had only its words. These say what each meant, by its name or, where one name had several meanings, by how its message began.
var (
	v1Meanings = map[journal.Meaning][]string{
		meaning.Creates: {"Create", "SuccessfulCreate"},
		meaning.Deletes: {
			"Delete", "SuccessfulDelete", "Evict", "Preempted", "PrunedHistory", "PrunedRevision", "DeleteEndpoints", "DeleteEndpointSlice", "DefinitionDeleted",
			"Collected", "Expired", "NamespaceDeleted", "PodGC", "Reclaimed", "TaintManagerEviction: Marking",
		},
		meaning.CannotCreate:    {"FailedCreate", "ReplicaSetCreateError", "NameTaken: Could"},
		meaning.CannotMount:     {"FailedMount"},
		meaning.CannotBind:      {"FailedBinding", "ProvisioningFailed", "VolumeMismatch", "ClaimLost", "ClaimMisbound"},
		meaning.CannotReconcile: {"ReconcileError", "TerminalError"},
		meaning.FailsProbe:      {"Unhealthy: Container"},
		meaning.BacksOff:        {"BackOff"},
		meaning.AwaitsConsumer:  {"WaitForFirstConsumer"},
		meaning.AwaitsJob:       {"JobAlreadyActive"},
		meaning.SkipsRun:        {"InvalidSchedule", "TooLate", "NameTaken: Skipped"},
		meaning.BeginsDrain:     {"Drain"},
		meaning.EndsDrain:       {"Drained"},
	}
	v1Periodic = []string{"SuccessfulRescale", "SuccessfulCreate: Created job"}
	v1Routine  = []string{
		"Scheduled", "Started", "Killing", "Exited", "Ready", "Untracked",
		"SuccessfulCreate: Created pod", "SuccessfulCreate: create Pod", "SuccessfulDelete: Deleted pod", "SuccessfulDelete: delete Pod",
	}
	// v1PlainText is those with a text that cannot quote a Secret.
	v1PlainText = []string{
		"Create", "Update", "UpdateStatus", "Delete", "CreateJob", "SetImage", "Label", "Taint", "Imported", "StandIn", "Evict",
		"Scheduled", "FailedScheduling", "Preempted", "Displaced", "SelectedNode", "ReservedVolume", "NodeAffinity", "NodePorts", "TaintToleration", "OutOf",
		"Started", "Killing", "Unhealthy", "BackOff", "Failed", "Exited", "Ready", "FailedMount",
		"SuccessfulCreate", "SuccessfulDelete", "SuccessfulUpdate", "ScalingReplicaSet", "Adopted", "Released", "FailedDaemonPod", "SucceededDaemonPod",
		"ConflictingController", "TiedClaim", "SawCompletedJob", "MissingJob", "UnexpectedJob", "JobAlreadyActive", "InvalidSchedule", "TooLate", "NameTaken: Skipped",
		"FailureTarget", "SuccessCriteriaMet", "IgnoredFailure", "FailedIndex", "PodFailurePolicy", "BackoffLimitExceeded", "DeadlineExceeded", "MaxFailedIndexesExceeded", "FailedIndexes",
		"Collected", "Disowned", "Finalized", "NamespaceDeleted", "UnmanagedPods", "NotDeleted",
		"TaintManagerEviction", "NodeNotReady", "TaintByCondition", "TaintForEviction", "PodGC",
		"Bound", "Taken", "DefaultClass", "VolumeMismatch", "FailedBinding", "ExternalProvisioning", "Unbound", "VolumeFailedDelete",
		"SuccessfulRescale", "FailedGet", "FailedComputeMetricsReplicas", "SelectorRequired", "InvalidSelector", "AmbiguousSelector",
	}
)

func giveMeaning(r *journal.Reason) {
	name := r.Name
	for _, family := range []string{"OutOf", "FailedGet"} { // A resource or a kind of metric follows.
		if strings.HasPrefix(name, family) {
			name = family
		}
	}
	listed := func(list []string) bool {
		return slices.ContainsFunc(list, func(entry string) bool {
			wanted, start, _ := strings.Cut(entry, ": ")
			return wanted == name && strings.HasPrefix(r.Message, start)
		})
	}
	for meant, list := range v1Meanings {
		if listed(list) {
			r.Meaning = meant
		}
	}
	r.Periodic, r.Routine = listed(v1Periodic), listed(v1Routine)
	r.PlainText = listed(v1PlainText) && strings.Contains(r.Message+r.Why+r.Detail, "{text}")
}
