package picture

import (
	"cmp"
	"regexp"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/kubetick/kubetick/journal"
)

const withheld = "[details left out]"

// evictionRefusals matches the whole of what a budget or a drain says against an eviction.
const evictionRefusals = `(The disruption budget \S+ (needs \d+ healthy pods and has \d+ currently|is still being processed by the server\.)|` +
	`This pod has more than one PodDisruptionBudget, which the eviction subresource does not support\.|` +
	`it has (local storage|no controller) \(use \w+ to override\))$`

var harmlessToEvict = regexp.MustCompile(`^` + evictionRefusals)

// harmless matches as much of the start of a refusal as can hold no value from the refused object.
var harmless = regexp.MustCompile(`^(Failed to create new replica set "[^"]*": |\S+ for Pod \S+ in StatefulSet \S+ failed error: )?(` + strings.Join([]string{
	`\S+ "[^"]*" is forbidden: ((exceeded quota|failed quota|error looking up service account|no PriorityClass|` +
		`pod rejected: RuntimeClass|unable to create new content|kubetick holds|\[?m(ax|in)imum \S+ usage per) ?.*)?`,
	`\S+ "[^"]*" is invalid: (\[?[\w.\[\]]+: (Invalid|Unsupported|Duplicate|Required) value)?`,
	`\S+ "[^"]*" already exists$`,
	`admission webhook "[^"]*" denied the request`,
	evictionRefusals,
	`[\w.-]+" not found$`,
}, "|") + `)`)

// wording returns what a record did and why, without text that could quote a Secret or an environment variable.
func wording(r *journal.Record) (message, why string) {
	reason := r.Reason()
	if reason.PlainText {
		return r.Message(), cmp.Or(r.Why(), r.Detail())
	}
	return withoutValues(reason.Message, r.Message()), withoutValues(reason.Why, r.Why())
}

// withoutValues cuts a template's expansion where its {text} or {rest} stops being harmless.
func withoutValues(template, expanded string) string {
	before, _, hasText := strings.Cut(strings.ReplaceAll(template, "{rest}", "{text}"), "{text}")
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

// quoting splits a line of explain's tree into its own words, what it quotes from outside the simulator, and its cause.
// It quotes a refusal to create or to evict, and the message of a custom resource's condition.
var quoting = regexp.MustCompile(`(?s)^(.*?(?:(cannot create) [^:]*|not evicted|\b(?:Ready|Available)=[^:]*)): (.*?)( \[[A-Za-z]+\])?$`)

// waitWithoutValues cuts what a line of explain's tree quotes. That tree drops the start of a refusal
// to create, and with it who refused, so one is kept only if the page has its words already.
func waitWithoutValues(line string, shownRefusals map[string]bool) string {
	parts := quoting.FindStringSubmatch(line)
	if parts == nil {
		return line
	}
	own, creates, quoted, cause := parts[1], parts[2] != "", parts[3], parts[4]
	if !creates && harmlessToEvict.MatchString(quoted) {
		return line
	}
	for shown := range shownRefusals {
		if creates && strings.Contains(shown, quoted) {
			return line
		}
	}
	return own + ": " + withheld + cause
}

// A weight says how the page lists a record. web/model.js has the same numbers.
type weight uint8

const (
	ordinary weight = iota
	warning
	routine // A step that every pod takes, which is listed on request.
)

func weightOf(r *journal.Record) weight {
	switch reason := r.Reason(); {
	case reason.Event == corev1.EventTypeWarning:
		return warning
	case reason.Routine:
		return routine
	default:
		return ordinary
	}
}
