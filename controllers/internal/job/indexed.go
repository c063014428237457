package job

import (
	"maps"
	"slices"
	"strconv"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/kubetick/kubetick/controllers/internal/workload"
)

// indexes saves an Indexed Job from reading its status and searching its pods at each step. The zero value starts afresh.
type indexes struct {
	completed, failed indexSet
	// Every index below frontier is done, has a pod, or is among the cache's pendingIndexes.
	frontier int32
	// orderly is set while each active pod is known to have an index of its own.
	orderly bool
}

// readIndexes parses the status again only if the spec has changed or somebody else has written it.
func (s *pass) readIndexes() {
	completed, failed := s.status.CompletedIndexes, ptr.Deref(s.status.FailedIndexes, "")
	if known := &s.indexes; known.completed.text != completed || known.failed.text != failed {
		limit := *s.job.Spec.Completions
		*known = indexes{completed: parseIndexes(completed, limit), failed: parseIndexes(failed, limit)}
	}
}

func (s *pass) inRange(index int32) bool { return index != noIndex && index < *s.job.Spec.Completions }

func (s *pass) done(index int32) bool {
	return s.indexes.completed.has(index) || s.indexes.failed.has(index)
}

func (s *pass) pending(index int32) bool {
	return s.inRange(index) && !s.done(index) && !s.cache.hasPod(s.id, index, s.awaitsTermination())
}

// firstPendingIndexes returns up to n indexes that need a pod. They stay pending until a later call finds them taken.
func (s *pass) firstPendingIndexes(n int32) []int32 {
	var free []int32
	var taken []uint64
	known := &s.indexes
	for candidate := range s.cache.pendingIndexes.Members(s.id) {
		if len(free) == int(n) {
			break
		}
		if index := int32(candidate); index < known.frontier && s.pending(index) {
			free = append(free, index)
		} else {
			taken = append(taken, candidate)
		}
	}
	for _, candidate := range taken {
		s.cache.pendingIndexes.Delete(s.id, candidate)
	}
	for len(free) < int(n) && s.inRange(known.frontier) {
		index := known.frontier
		known.frontier = max(index+1, known.completed.skip(index), known.failed.skip(index))
		if s.pending(index) {
			free = append(free, index)
			s.cache.pendingIndexes.Add(s.id, uint64(index))
		}
	}
	return free
}

// createIndexed starts up to n of the lowest pending indexes. One that awaits its retry keeps its place meanwhile.
func (s *pass) createIndexed(n, wanted int32) error {
	model := s.newPod()
	model.Spec.InitContainers, model.Spec.Containers = withIndexVariable(model.Spec.InitContainers), withIndexVariable(model.Spec.Containers)
	created := 0
	for _, index := range s.firstPendingIndexes(min(n, workload.Burst+int32(len(s.lastFailed)))) {
		var history failures
		if last := s.lastFailed[index]; last != nil {
			history = failuresOf(last.pod).after(last.ignored)
			if delay := retryDelay(history.total()); last.at.Add(delay).After(s.now) {
				s.delayUntil(last.at.Add(delay), indexBackingOff.Note(index, history.total(), int32(delay/time.Second)), last.fresh)
				continue
			}
		}
		if created++; created > workload.Burst {
			break
		}
		if err := workload.CreatePod(s.env, s.podFor(*model, index, history), wanted, createdIndex.Note(index, s.active, wanted)); err != nil {
			return err
		}
		s.cache.pendingIndexes.Delete(s.id, uint64(index))
	}
	return nil
}

// maxPrefix is the part of generateName that the server keeps.
const maxPrefix = 58

func (s *pass) podFor(pod corev1.Pod, index int32, history failures) *corev1.Pod {
	name, number := s.job.Name, strconv.Itoa(int(index))
	pod.Spec.Hostname = name + "-" + number
	pod.GenerateName = name[:min(len(name), maxPrefix-len(number)-2)] + "-" + number + "-"
	pod.Labels = withEntry(pod.Labels, batchv1.JobCompletionIndexAnnotation, number)
	pod.Annotations = withEntry(pod.Annotations, batchv1.JobCompletionIndexAnnotation, number)
	if s.job.Spec.BackoffLimitPerIndex != nil {
		pod.Annotations[batchv1.JobIndexFailureCountAnnotation] = strconv.Itoa(int(history.counted))
	}
	if history.ignored > 0 {
		pod.Annotations[batchv1.JobIndexIgnoredFailureCountAnnotation] = strconv.Itoa(int(history.ignored))
	}
	return &pod
}

func withEntry(entries map[string]string, key, value string) map[string]string {
	next := make(map[string]string, len(entries)+1)
	maps.Copy(next, entries)
	next[key] = value
	return next
}

var indexVariable = corev1.EnvVar{Name: "JOB_COMPLETION_INDEX", ValueFrom: &corev1.EnvVarSource{
	FieldRef: &corev1.ObjectFieldSelector{APIVersion: "v1", FieldPath: "metadata.labels['" + batchv1.JobCompletionIndexAnnotation + "']"},
}}

func withIndexVariable(containers []corev1.Container) []corev1.Container {
	containers = slices.Clone(containers)
	for i := range containers {
		if c := &containers[i]; !slices.ContainsFunc(c.Env, func(v corev1.EnvVar) bool { return v.Name == indexVariable.Name }) {
			c.Env = append(slices.Clip(c.Env), indexVariable)
		}
	}
	return containers
}
