package kubeclient

import (
	"net/http"
	"slices"

	authenticationv1 "k8s.io/api/authentication/v1"
	authorizationv1 "k8s.io/api/authorization/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/kubetick/kubetick/store"
)

// A virtual resource is answered but not stored.
type virtual struct {
	gvk        schema.GroupVersionKind
	resource   string
	namespaced bool
	verbs      []string
	serve      func(*call, schema.GroupVersionKind) error
}

func virtualResources() []virtual {
	create, authorization := []string{"create"}, authorizationv1.SchemeGroupVersion
	read, metrics := []string{"get", "list"}, schema.GroupVersion{Group: "metrics.k8s.io", Version: "v1beta1"}
	return []virtual{
		{corev1.SchemeGroupVersion.WithKind("Binding"), "bindings", true, create, func(c *call, _ schema.GroupVersionKind) error { return c.bind() }},
		{authenticationv1.SchemeGroupVersion.WithKind("SelfSubjectReview"), "selfsubjectreviews", false, create, (*call).review},
		{authorization.WithKind("LocalSubjectAccessReview"), "localsubjectaccessreviews", true, create, (*call).review},
		{authorization.WithKind("SelfSubjectAccessReview"), "selfsubjectaccessreviews", false, create, (*call).review},
		{authorization.WithKind("SelfSubjectRulesReview"), "selfsubjectrulesreviews", false, create, (*call).review},
		{authorization.WithKind("SubjectAccessReview"), "subjectaccessreviews", false, create, (*call).review},
		{metrics.WithKind("NodeMetrics"), "nodes", false, read, (*call).metrics},
		{metrics.WithKind("PodMetrics"), "pods", true, read, (*call).metrics},
	}
}

func (c *call) serveVirtual(v virtual) error {
	verb := verbOf(c.r.Method)
	switch {
	case c.subresource != "", !v.namespaced && c.namespace != "", v.namespaced && c.namespace == "" && (c.name != "" || verb != "get"):
		return noSuchPath()
	case !slices.Contains(v.verbs, verb), verb == "create" && c.name != "", c.query.Has("watch"):
		return notAllowed()
	default:
		return v.serve(c, v.gvk)
	}
}

// review answers every question about access with yes.
func (c *call) review(gvk schema.GroupVersionKind) error {
	allowed, all := authorizationv1.SubjectAccessReviewStatus{Allowed: true, Reason: "kubetick allows everything"}, []string{"*"}
	var question store.Object
	var answer func()
	switch gvk.Kind {
	case "SelfSubjectReview":
		r := &authenticationv1.SelfSubjectReview{}
		question, answer = r, func() {
			r.Status.UserInfo = authenticationv1.UserInfo{Username: "kubetick", Groups: []string{"system:masters", "system:authenticated"}}
		}
	case "SelfSubjectRulesReview":
		r := &authorizationv1.SelfSubjectRulesReview{}
		question, answer = r, func() {
			r.Status.ResourceRules = []authorizationv1.ResourceRule{{Verbs: all, APIGroups: all, Resources: all}}
			r.Status.NonResourceRules = []authorizationv1.NonResourceRule{{Verbs: all, NonResourceURLs: all}}
		}
	case "SelfSubjectAccessReview":
		r := &authorizationv1.SelfSubjectAccessReview{}
		question, answer = r, func() { r.Status = allowed }
	case "LocalSubjectAccessReview":
		r := &authorizationv1.LocalSubjectAccessReview{}
		question, answer = r, func() { r.Status = allowed }
	default:
		r := &authorizationv1.SubjectAccessReview{}
		question, answer = r, func() { r.Status = allowed }
	}
	question.GetObjectKind().SetGroupVersionKind(gvk)
	if _, err := c.receive(question); err != nil {
		return err
	}
	answer()
	return c.send(http.StatusCreated, question)
}
