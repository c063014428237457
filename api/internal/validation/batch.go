package validation

import (
	"regexp"
	"strconv"
	"strings"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	syntax "k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/kubetick/kubetick/internal/object/schedule"
)

const (
	maxIndexes = 100_000
	// maxTrackedFailures bounds the status of a Job with more than maxIndexes.
	maxTrackedFailures = 10_000
	// maxCronJobName leaves room in a label for the time in the name of each Job.
	maxCronJobName = 52
)

func isIndexed(spec *batchv1.JobSpec) bool { return is(spec.CompletionMode, batchv1.IndexedCompletion) }

func job(root place, j, old *batchv1.Job) {
	p, spec := root.in("spec"), &j.Spec
	var oldTemplate *corev1.PodTemplateSpec
	if old != nil {
		oldTemplate = &old.Spec.Template
	}
	if !is(spec.ManualSelector, true) && spec.Selector != nil {
		generatedSelector(p, j)
	}
	jobSpec(p, spec, oldTemplate)
	if spec.Selector == nil {
		p.in("selector").required("")
	}
	if wellFormed(p, spec.Selector) {
		selectsTemplate(p, spec.Selector, &spec.Template)
	}
	if completions := orZero(spec.Completions); isIndexed(spec) && completions > 0 {
		if hostname := j.Name + "-" + strconv.Itoa(int(completions-1)); !isDNSLabel(hostname) {
			root.in("metadata").in("name").invalid(j.Name, "will not able to create pod with invalid DNS label: "+hostname)
		}
	}
	if old != nil {
		jobUpdate(p, spec, old)
	}
}

// generatedSelector makes sure that a Job selects no pods but its own.
func generatedSelector(spec place, j *batchv1.Job) {
	labels, uid := j.Spec.Template.Labels, string(j.UID)
	own := [...][2]string{
		{"controller-uid", uid}, {"job-name", j.Name},
		{batchv1.ControllerUidLabel, uid}, {batchv1.JobNameLabel, j.Name},
	}
	expected := make(map[string]string, len(own))
	for _, label := range own {
		key, want := label[0], label[1]
		expected[key] = want
		at := spec.in("template").in("metadata").in("labels").key(key)
		if got, ok := labels[key]; !ok {
			at.required("must be '" + want + "'")
		} else if got != want {
			at.invalid(labels, "must be '"+want+"'")
		}
	}
	if !selects(j.Spec.Selector, expected) {
		spec.in("selector").invalid(j.Spec.Selector, "`selector` not auto-generated")
	}
}

func jobSpec(p place, spec *batchv1.JobSpec, oldTemplate *corev1.PodTemplateSpec) {
	nonNegativeIfSet(p.in("parallelism"), spec.Parallelism)
	nonNegativeIfSet(p.in("completions"), spec.Completions)
	nonNegativeIfSet(p.in("activeDeadlineSeconds"), spec.ActiveDeadlineSeconds)
	nonNegativeIfSet(p.in("backoffLimit"), spec.BackoffLimit)
	nonNegativeIfSet(p.in("ttlSecondsAfterFinished"), spec.TTLSecondsAfterFinished)
	nonNegativeIfSet(p.in("backoffLimitPerIndex"), spec.BackoffLimitPerIndex)
	nonNegativeIfSet(p.in("maxFailedIndexes"), spec.MaxFailedIndexes)
	if spec.MaxFailedIndexes != nil && spec.BackoffLimitPerIndex == nil {
		p.in("backoffLimitPerIndex").required("when maxFailedIndexes is specified")
	}
	if by, at := spec.ManagedBy, p.in("managedBy"); by != nil {
		at.add(syntax.IsDomainPrefixedPath(at.path, *by)...)
		if len(*by) > 63 {
			at.tooLong(63)
		}
	}
	oneOfIfSet(p.in("completionMode"), spec.CompletionMode, batchv1.NonIndexedCompletion, batchv1.IndexedCompletion)
	if isIndexed(spec) {
		indexLimits(p, spec)
	} else {
		needsIndexes(p.in("backoffLimitPerIndex"), spec.BackoffLimitPerIndex)
		needsIndexes(p.in("maxFailedIndexes"), spec.MaxFailedIndexes)
	}
	if spec.PodFailurePolicy != nil {
		failurePolicy(p.in("podFailurePolicy").in("rules"), spec)
	}
	if !isIndexed(spec) {
		needsIndexes(p.in("successPolicy"), spec.SuccessPolicy)
	} else if spec.SuccessPolicy != nil {
		successPolicy(p.in("successPolicy").in("rules"), spec.SuccessPolicy.Rules, orZero(spec.Completions))
	}
	if spec.PodFailurePolicy != nil {
		oneOfIfSet(p.in("podReplacementPolicy"), spec.PodReplacementPolicy, batchv1.Failed)
	} else {
		oneOfIfSet(p.in("podReplacementPolicy"), spec.PodReplacementPolicy, batchv1.Failed, batchv1.TerminatingOrFailed)
	}
	template(p.in("template"), &spec.Template, oldTemplate)
	switch policy, at := spec.Template.Spec.RestartPolicy, p.in("template").in("spec").in("restartPolicy"); {
	case policy == corev1.RestartPolicyAlways || policy == "":
		at.required(`valid values: "OnFailure", "Never"`)
	case policy == corev1.RestartPolicyOnFailure && spec.PodFailurePolicy != nil:
		at.invalid(policy, `only "Never" is supported when podFailurePolicy is specified`)
	default:
		oneOf(at, policy, corev1.RestartPolicyOnFailure, corev1.RestartPolicyNever)
	}
}

func needsIndexes[T any](p place, value *T) {
	if value != nil {
		p.invalid(*value, "requires indexed completion mode")
	}
}

func indexLimits(p place, spec *batchv1.JobSpec) {
	parallelism, maxFailed := orZero(spec.Parallelism), orZero(spec.MaxFailedIndexes)
	if spec.Completions == nil {
		p.in("completions").required("when completion mode is Indexed")
	}
	atMost(p.in("parallelism"), parallelism, maxIndexes, " when completion mode is Indexed")
	if spec.Completions != nil && spec.MaxFailedIndexes != nil && maxFailed > *spec.Completions {
		p.in("maxFailedIndexes").invalid(maxFailed, "must be less than or equal to completions")
	}
	atMost(p.in("maxFailedIndexes"), maxFailed, maxIndexes, "")
	if orZero(spec.Completions) > maxIndexes && spec.BackoffLimitPerIndex != nil {
		const when = " when completions are above 100000 and used with backoff limit per index"
		if spec.MaxFailedIndexes == nil {
			p.in("maxFailedIndexes").required("must be specified when completions is above 100000")
		}
		atMost(p.in("parallelism"), parallelism, maxTrackedFailures, when)
		atMost(p.in("maxFailedIndexes"), maxFailed, maxTrackedFailures, when)
	}
}

func jobUpdate(p place, spec *batchv1.JobSpec, old *batchv1.Job) {
	before := &old.Spec
	switch {
	case !isIndexed(spec):
		immutable(p.in("completions"), &spec.Completions, &before.Completions)
	case spec.Completions != nil && !same(&spec.Completions, &before.Completions) && !same(&spec.Completions, &spec.Parallelism):
		p.in("completions").invalid(spec.Completions, "can only be modified in tandem with spec.parallelism")
	}
	immutable(p.in("selector"), &spec.Selector, &before.Selector)
	if is(before.Suspend, true) && old.Status.StartTime == nil {
		immutable(p.in("template"), &spec.Template, rescheduled(before.Template, &spec.Template))
	} else {
		immutable(p.in("template"), &spec.Template, &before.Template)
	}
	immutable(p.in("completionMode"), &spec.CompletionMode, &before.CompletionMode)
	immutable(p.in("podFailurePolicy"), &spec.PodFailurePolicy, &before.PodFailurePolicy)
	immutable(p.in("backoffLimitPerIndex"), &spec.BackoffLimitPerIndex, &before.BackoffLimitPerIndex)
	immutable(p.in("managedBy"), &spec.ManagedBy, &before.ManagedBy)
	immutable(p.in("successPolicy"), &spec.SuccessPolicy, &before.SuccessPolicy)
}

// rescheduled returns old with the changes that a Job may have until it starts.
func rescheduled(old corev1.PodTemplateSpec, now *corev1.PodTemplateSpec) *corev1.PodTemplateSpec {
	old.Labels, old.Annotations = now.Labels, now.Annotations
	old.Spec.NodeSelector, old.Spec.Tolerations, old.Spec.SchedulingGates = now.Spec.NodeSelector, now.Spec.Tolerations, now.Spec.SchedulingGates
	old.Spec.Affinity = withNodeAffinity(old.Spec.Affinity, now.Spec.Affinity)
	return &old
}

func cronJob(root place, c, old *batchv1.CronJob) {
	p, spec := root.in("spec"), &c.Spec
	var before batchv1.CronJobSpec
	var oldTemplate *corev1.PodTemplateSpec
	if old != nil {
		before, oldTemplate = old.Spec, &old.Spec.JobTemplate.Spec.Template
	}
	if at := p.in("schedule"); at.present(spec.Schedule) && spec.Schedule != before.Schedule {
		if _, err := schedule.Parse(spec.Schedule, nil); err != nil {
			at.invalid(spec.Schedule, err.Error())
		}
		if strings.Contains(spec.Schedule, "TZ") {
			at.invalid(spec.Schedule, "cannot use TZ or CRON_TZ in schedule, use timeZone field instead")
		}
	}
	nonNegativeIfSet(p.in("startingDeadlineSeconds"), spec.StartingDeadlineSeconds)
	if spec.TimeZone != nil && !is(before.TimeZone, *spec.TimeZone) {
		timeZone(p.in("timeZone"), *spec.TimeZone)
	}
	requiredOneOf(p.in("concurrencyPolicy"), spec.ConcurrencyPolicy, batchv1.AllowConcurrent, batchv1.ForbidConcurrent, batchv1.ReplaceConcurrent)
	jobs, at := &spec.JobTemplate.Spec, p.in("jobTemplate").in("spec")
	jobSpec(at, jobs, oldTemplate)
	if jobs.Selector != nil {
		at.in("selector").invalid(jobs.Selector, "`selector` will be auto-generated")
	}
	if is(jobs.ManualSelector, true) {
		at.add(field.NotSupported(at.in("manualSelector").path, true, []string{"nil", "false"}))
	}
	nonNegativeIfSet(p.in("successfulJobsHistoryLimit"), spec.SuccessfulJobsHistoryLimit)
	nonNegativeIfSet(p.in("failedJobsHistoryLimit"), spec.FailedJobsHistoryLimit)
	if old == nil && len(c.Name) > maxCronJobName {
		root.in("metadata").in("name").invalid(c.Name, syntax.MaxLenError(maxCronJobName))
	}
}

var zonePart = regexp.MustCompile(`^[A-Za-z.0-9_+][A-Za-z.\-0-9_+]{0,13}$`)

func timeZone(p place, name string) {
	if name == "" {
		p.invalid(name, "timeZone must be nil or non-empty string")
		return
	}
	for part := range strings.SplitSeq(name, "/") {
		if part == "." || part == ".." || !zonePart.MatchString(part) {
			p.invalid(name, "unknown time zone "+name)
			return
		}
	}
	if _, err := schedule.Zone(name); err != nil {
		p.invalid(name, err.Error())
	}
}
