package api

import (
	"errors"
	"fmt"
	"maps"
	"net/http"
	"slices"

	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/kubetick/kubetick/internal/object/meaning"
	"github.com/kubetick/kubetick/internal/object/pods"
	"github.com/kubetick/kubetick/journal"
	"github.com/kubetick/kubetick/selector"
	"github.com/kubetick/kubetick/store"
)

// maxDisruptedPods is how many evictions a budget's controller may leave unconfirmed.
const maxDisruptedPods = 2000

var evicted = &journal.Reason{Name: "Evict", Meaning: meaning.Deletes, Message: "Evicted pod {name}"}

// Evict deletes a pod if its PodDisruptionBudget allows, as the eviction
// subresource does. A budget's refusal is TooManyRequests, with a cause that names it.
func (s *Server) Evict(id store.ID, how metav1.DeleteOptions, o Options) error {
	current, pod, err := s.currentPod(id)
	if err != nil {
		return err
	}
	if err := checkDeletion(Pods, current, how, o.BuiltIn); err != nil {
		return err
	}
	o.Subresource, o.DryRun = "", o.DryRun || len(how.DryRun) > 0
	if pods.Active(pod) && pod.Status.Phase != corev1.PodPending {
		if err := s.spendBudget(pod, o); err != nil {
			return err
		}
	}
	if o.Note.Reason == nil {
		o.Note = evicted.Note()
	}
	how.Preconditions = nil // They held, and the condition moves the resource version.
	return s.Disrupt(id, "EvictionByEvictionAPI", "Eviction API: evicting", how, o)
}

// Disrupt gives a pod the DisruptionTarget condition and deletes it, whatever its budget says.
func (s *Server) Disrupt(id store.ID, reason, message string, how metav1.DeleteOptions, o Options) error {
	current, old, err := s.currentPod(id)
	if err != nil {
		return err
	}
	o.DryRun = o.DryRun || len(how.DryRun) > 0
	if _, _, err := s.Delete(id, how, Options{DryRun: true}); err != nil || o.DryRun {
		return err
	}
	if c := pods.Condition(old, corev1.DisruptionTarget); c == nil || c.Status != corev1.ConditionTrue || c.Reason != reason {
		pod := *old
		pod.Status.Conditions = pods.WithCondition(old.Status.Conditions,
			corev1.PodCondition{Type: corev1.DisruptionTarget, Status: corev1.ConditionTrue, Reason: reason, Message: message}, s.Stamp())
		if _, err := s.replace(Pods, current, &pod, unrecordedStatus(o)); err != nil {
			return err
		}
	}
	how.Preconditions = nil
	_, _, err = s.Delete(id, how, o)
	return err
}

// unrecordedStatus returns the options of a status write that is a side effect of another write.
func unrecordedStatus(o Options) *Options {
	return &Options{Manager: o.Manager, Subresource: "status", DryRun: o.DryRun, Subject: o.Subject, Cause: o.Cause, BuiltIn: true}
}

// spendBudget takes one disruption from the budget of a running pod, if it has a budget and needs one.
func (s *Server) spendBudget(pod *corev1.Pod, o Options) error {
	budgets := s.BudgetsOf(pod)
	if len(budgets) == 0 {
		return nil
	}
	if len(budgets) > 1 {
		return &apierrors.StatusError{ErrStatus: metav1.Status{
			Status: metav1.StatusFailure, Code: http.StatusInternalServerError,
			Message: "This pod has more than one PodDisruptionBudget, which the eviction subresource does not support.",
		}}
	}
	budget := *budgets[0].Object.(*policyv1.PodDisruptionBudget)
	status := &budget.Status
	spared := ptr.Deref(budget.Spec.UnhealthyPodEvictionPolicy, "") == policyv1.AlwaysAllow ||
		status.CurrentHealthy >= status.DesiredHealthy && status.DesiredHealthy > 0
	if spared && !pods.Ready(pod) {
		return nil
	}
	if err := checkBudget(&budget); err != nil {
		return err
	}
	disrupted := map[string]metav1.Time{}
	maps.Copy(disrupted, status.DisruptedPods)
	disrupted[pod.Name], status.DisruptedPods = s.Stamp(), disrupted
	if status.DisruptionsAllowed--; status.DisruptionsAllowed == 0 {
		s.SetDisruptionAllowed(status, nil)
	}
	_, err := s.replace(PodDisruptionBudgets, budgets[0], &budget, unrecordedStatus(o))
	return err
}

func checkBudget(budget *policyv1.PodDisruptionBudget) error {
	refuse := func(retryAfter int, why string) error {
		err := apierrors.NewTooManyRequests("Cannot evict pod as it would violate the pod's disruption budget.", retryAfter)
		err.ErrStatus.Details.Causes = []metav1.StatusCause{{Type: policyv1.DisruptionBudgetCause, Message: "The disruption budget " + budget.Name + why}}
		return err
	}
	switch status := &budget.Status; {
	case status.ObservedGeneration < budget.Generation:
		return refuse(10, " is still being processed by the server.")
	case len(status.DisruptedPods) > maxDisruptedPods:
		return apierrors.NewForbidden(policyv1.Resource("poddisruptionbudget"), budget.Name,
			errors.New("DisruptedPods map too big - too many evictions not confirmed by PDB controller"))
	case status.DisruptionsAllowed <= 0:
		return refuse(0, fmt.Sprintf(" needs %d healthy pods and has %d currently", status.DesiredHealthy, status.CurrentHealthy))
	default:
		return nil
	}
}

// SetDisruptionAllowed makes a budget's one condition agree with its numbers, or
// report why they could not be worked out. It replaces the slice of conditions.
func (s *Server) SetDisruptionAllowed(status *policyv1.PodDisruptionBudgetStatus, failure error) {
	c := metav1.Condition{
		Type: policyv1.DisruptionAllowedCondition, Status: metav1.ConditionFalse, Reason: policyv1.InsufficientPodsReason,
		ObservedGeneration: status.ObservedGeneration, LastTransitionTime: s.Stamp(),
	}
	if failure != nil {
		c.Reason, c.Message = policyv1.SyncFailedReason, failure.Error()
	} else if status.DisruptionsAllowed > 0 {
		c.Status, c.Reason = metav1.ConditionTrue, policyv1.SufficientPodsReason
	}
	status.Conditions = slices.Clone(status.Conditions)
	meta.SetStatusCondition(&status.Conditions, c)
}

// budgetsByLabel files a budget under one of the labels that it asks for, or under none.
var budgetsByLabel = &store.Index{Keys: func(obj store.Object) []string {
	var key, value string
	if wanted := obj.(*policyv1.PodDisruptionBudget).Spec.Selector; wanted != nil && len(wanted.MatchLabels) > 0 {
		key = slices.Max(slices.Collect(maps.Keys(wanted.MatchLabels)))
		value = wanted.MatchLabels[key]
	}
	return []string{budgetKey(obj.GetNamespace(), key, value)}
}}

func budgetKey(namespace, key, value string) string { return namespace + " " + key + "=" + value }

// BudgetsOf returns the budgets that select a pod, in no particular order.
func (s *Server) BudgetsOf(pod *corev1.Pod) (budgets []store.Entry) {
	if s.store.Count(PodDisruptionBudgets.Collection) == 0 {
		return nil
	}
	collect := func(key, value string) {
		for entry := range s.store.Select(store.Query{Collection: PodDisruptionBudgets.Collection, Index: budgetsByLabel, Key: budgetKey(pod.Namespace, key, value)}) {
			if selector.FromLabelSelector(entry.Object.(*policyv1.PodDisruptionBudget).Spec.Selector).Matches(pod.Labels) {
				budgets = append(budgets, entry)
			}
		}
	}
	collect("", "")
	for key, value := range pod.Labels {
		collect(key, value)
	}
	return budgets
}
