package picture

import (
	"cmp"
	"regexp"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/journal"
)

const withheld = "[details left out]"

// plainReasons are those whose text is made of names, images, labels and numbers. That of any
// other may be an error from a validator, a webhook or a user's loop, and so quote anything.
var plainReasons = regexp.MustCompile(`^(` + strings.Join([]string{
	"Create|Update|UpdateStatus|Delete|CreateJob|SetImage|Label|Taint|Imported|StandIn",
	"ScalingReplicaSet|Successful(Create|Delete|Update|Rescale)|Adopted|Released|Collected|Disowned|Finalized|NamespaceDeleted",
	"Scheduled|FailedScheduling|Preempted|Displaced|OutOf.*|NodeAffinity|NodePorts|NodeName|TaintToleration",
	"Started|Killing|Exited|Ready|Unhealthy|BackOff|Failed|FailedMount",
	"NodeNotReady|TaintByCondition|TaintForEviction|TaintManagerEviction|PodGC|Evict|NotDeleted|UnmanagedPods",
	"FailedDaemonPod|SucceededDaemonPod|TiedClaim|ConflictingController",
	"FailureTarget|BackoffLimitExceeded|DeadlineExceeded|PodFailurePolicy|FailedIndex|FailedIndexes|MaxFailedIndexesExceeded|IgnoredFailure",
	"JobAlreadyActive|SawCompletedJob|MissingJob|UnexpectedJob|TooLate|NameTaken|InvalidSchedule",
	"FailedGet.*Metric|FailedComputeMetricsReplicas|FailedGetScale|SelectorRequired|InvalidSelector|AmbiguousSelector",
	"Bound|Unbound|Taken|DefaultClass|SelectedNode|ReservedVolume|ExternalProvisioning|VolumeMismatch|FailedBinding|VolumeFailedDelete",
}, "|") + `)$`)

// harmless matches as much of the start of a refusal as can hold no value from the refused object.
var harmless = regexp.MustCompile(`^(Failed to create new replica set "[^"]*": |\S+ for Pod \S+ in StatefulSet \S+ failed error: )?(` + strings.Join([]string{
	`\S+ "[^"]*" is forbidden: ((exceeded quota|failed quota|error looking up service account|no PriorityClass|` +
		`pod rejected: RuntimeClass|unable to create new content|kubetick holds|\[?m(ax|in)imum \S+ usage per) ?.*)?`,
	`\S+ "[^"]*" is invalid: (\[?[\w.\[\]]+: (Invalid|Unsupported|Duplicate|Required) value)?`,
	`\S+ "[^"]*" already exists$`,
	`admission webhook "[^"]*" denied the request`,
	`The disruption budget \S+ (needs \d+ healthy pods and has \d+ currently|is still being processed by the server\.)$`,
	`[\w.-]+" not found$`,
}, "|") + `)`)

// wording returns what a record did and why, without text that could quote a Secret or an environment variable.
func (e *encoder) wording(r *journal.Record) (message, why string) {
	reason := r.Reason()
	plain, known := e.plain[reason.Name]
	if !known {
		plain = plainReasons.MatchString(reason.Name)
		e.plain[reason.Name] = plain
	}
	if plain {
		return r.Message(), cmp.Or(r.Why(), r.Detail())
	}
	return withoutValues(reason.Message, r.Message()), withoutValues(reason.Why, r.Why())
}

// withoutValues cuts a template's expansion where its {text} stops being harmless.
func withoutValues(template, expanded string) string {
	before, _, hasText := strings.Cut(template, "{text}")
	if !hasText {
		return expanded
	}
	// The first place where the words before {text} occur is never past the start of the text.
	lead := before[strings.LastIndex(before, "}")+1:]
	end := strings.Index(expanded, lead) + len(lead)
	if end += len(harmless.FindString(expanded[end:])); end == len(expanded) {
		return expanded
	}
	return strings.TrimSpace(strings.TrimSpace(expanded[:end]) + " " + withheld)
}

// A weight says how the page lists a record. web/model.js has the same numbers.
type weight uint8

const (
	ordinary weight = iota
	warning
	routine // A step that every pod takes, which is listed on request.
)

func weightOf(r *journal.Record) weight {
	reason := r.Reason()
	if reason.Event == corev1.EventTypeWarning {
		return warning
	}
	switch reason.Name {
	case "SuccessfulCreate", "SuccessfulDelete", "Scheduled", "Started", "Ready", "Killing", "Exited", "Untracked":
		if r.Object.Collection == api.Pods.Collection {
			return routine
		}
	}
	return ordinary
}
