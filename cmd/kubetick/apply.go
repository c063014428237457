package main

import (
	"bytes"
	"errors"
	"fmt"
	"io"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/kubetick/kubetick"
	"github.com/kubetick/kubetick/api"
)

// An applier applies files to a new cluster, which lacks the namespaces that they were written for.
type applier struct {
	c        *kubetick.Cluster
	stdin    io.Reader
	warnings io.Writer
}

func (a *applier) apply(files ...string) error {
	var read bytes.Buffer
	for stdin := io.TeeReader(a.stdin, &read); ; stdin = bytes.NewReader(read.Bytes()) {
		err := a.c.ApplyFrom(stdin, files...)
		namespace := missingNamespace(err)
		if namespace == "" || ensureNamespace(a.c, namespace) != nil {
			return err
		}
		fmt.Fprintf(a.warnings, "warning: created the namespace %s, which the manifests use and do not define first\n", namespace)
	}
}

// missingNamespace returns the namespace whose absence is the first fault of an apply, if that is so.
func missingNamespace(err error) string {
	if status := apierrors.APIStatus(nil); apierrors.IsNotFound(err) && errors.As(err, &status) {
		if details := status.Status().Details; details != nil && details.Kind == api.Namespaces.Resource {
			return details.Name
		}
	}
	return ""
}

func ensureNamespace(c *kubetick.Cluster, name string) error {
	if _, err := c.Get("namespace/" + name); err == nil {
		return nil
	}
	namespace := &corev1.Namespace{}
	namespace.Name = name
	_, err := kubetick.Create(c, namespace)
	return err
}
