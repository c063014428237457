package kubeclient

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"unicode"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	metavalidation "k8s.io/apimachinery/pkg/apis/meta/v1/validation"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/internal/file/manifest"
	"github.com/kubetick/kubetick/store"
)

func (c *call) body() ([]byte, error) {
	if c.r.Body == nil {
		return nil, nil
	}
	data, err := io.ReadAll(http.MaxBytesReader(c.w, c.r.Body, api.MaxObjectBytes))
	if tooLarge := (*http.MaxBytesError)(nil); errors.As(err, &tooLarge) {
		return nil, apierrors.NewRequestEntityTooLargeError(fmt.Sprintf("limit is %d", tooLarge.Limit))
	} else if err != nil {
		return nil, apierrors.NewBadRequest("reading the request: " + err.Error())
	}
	return data, nil
}

func (c *call) contentType() string {
	media, _, _ := strings.Cut(c.r.Header.Get("Content-Type"), ";")
	return strings.ToLower(strings.TrimSpace(media))
}

// decode reads a body into an empty object that has its apiVersion and kind set.
func (c *call) decode(data []byte, into runtime.Object, o api.Options) (err error) {
	_, hasProtobuf := into.(message)
	switch media := c.contentType(); {
	case media == mediaProtobuf && hasProtobuf:
		return c.decodeProtobuf(data, into)
	case media == mediaYAML:
		if data, err = yamlToJSON(data); err != nil {
			return err
		}
	case media == mediaJSON || media == "":
	case hasProtobuf:
		return unsupportedMedia(mediaJSON + ", " + mediaYAML + ", " + mediaProtobuf)
	default:
		return unsupportedMedia(mediaJSON + ", " + mediaYAML)
	}
	if err := api.DecodeInto(into, data, o); err != nil {
		return err
	}
	return checkNamesKind(data, into)
}

// checkNamesKind refuses a custom resource that leaves out what a built-in kind may.
func checkNamesKind(data []byte, obj runtime.Object) error {
	var named metav1.TypeMeta
	if _, custom := obj.(runtime.Unstructured); custom && (json.Unmarshal(data, &named) != nil || named.APIVersion == "" || named.Kind == "") {
		return apierrors.NewBadRequest(fmt.Sprintf("the body cannot be handled as a %s: apiVersion or kind is missing", obj.GetObjectKind().GroupVersionKind().Kind))
	}
	return nil
}

func yamlToJSON(data []byte) ([]byte, error) {
	documents, err := manifest.Parse("", data)
	if err == nil && len(documents) != 1 {
		err = fmt.Errorf("expected one object, got %d", len(documents))
	}
	if err != nil {
		return nil, apierrors.NewBadRequest("error decoding YAML: " + err.Error())
	}
	return documents[0].JSON, nil
}

func (c *call) decodeProtobuf(data []byte, into runtime.Object) error {
	var envelope runtime.Unknown
	wanted := into.GetObjectKind().GroupVersionKind()
	data, marked := bytes.CutPrefix(data, []byte(protobufMagic))
	err := envelope.Unmarshal(data)
	switch {
	case !marked:
		err = errors.New("the data does not start as Kubernetes' protobuf does")
	case err != nil:
	case envelope.Kind != "" && envelope.Kind != wanted.Kind:
		err = fmt.Errorf("the object is a %s", envelope.Kind)
	default:
		if err = c.messages.check(envelope.Raw, into); err == nil {
			err = into.(message).Unmarshal(envelope.Raw)
		}
	}
	if err != nil {
		return apierrors.NewBadRequest(fmt.Sprintf("the body cannot be handled as a %s: %v", wanted.Kind, err))
	}
	into.GetObjectKind().SetGroupVersionKind(wanted)
	return nil
}

// receive reads the options of a write, and its object, which it checks against the path.
func (c *call) receive(into store.Object, offered ...string) (o api.Options, err error) {
	if err := c.negotiate(into, offered...); err != nil {
		return o, err
	}
	if o, err = c.writeOptions(""); err != nil {
		return o, err
	}
	data, err := c.body()
	if err == nil {
		err = c.decode(data, into, o)
	}
	if err == nil {
		err = c.checkIdentity(into)
	}
	return o, err
}

func (c *call) checkIdentity(obj store.Object) error {
	if c.name != "" && obj.GetName() != c.name {
		return apierrors.NewBadRequest(fmt.Sprintf("the name of the object (%s) does not match the name on the URL (%s)", obj.GetName(), c.name))
	}
	if namespace := obj.GetNamespace(); c.namespace != "" && namespace != "" && namespace != c.namespace {
		return apierrors.NewBadRequest("the namespace of the provided object does not match the namespace sent on the request")
	}
	obj.SetNamespace(c.namespace)
	return nil
}

// writeOptions reads the parameters of a write. Those of a creation and an update are a patch's, without force.
func (c *call) writeOptions(patchType types.PatchType) (api.Options, error) {
	var given metav1.PatchOptions
	if err := metav1.Convert_url_Values_To_v1_PatchOptions(&c.query, &given, nil); err != nil {
		return api.Options{}, apierrors.NewBadRequest(err.Error())
	}
	if errs := metavalidation.ValidatePatchOptions(&given, patchType); len(errs) > 0 {
		verb := verbOf(c.r.Method)
		return api.Options{}, invalidOptions(strings.ToUpper(verb[:1])+verb[1:]+"Options", errs)
	}
	return api.Options{
		Manager: cmp.Or(given.FieldManager, c.program()), Subresource: c.subresource, DryRun: len(given.DryRun) > 0, Force: given.Force != nil && *given.Force,
		FieldValidation: cmp.Or(given.FieldValidation, metav1.FieldValidationWarn), Warn: c.warn, Cause: c.cause,
	}, nil
}

// program is the name in the User-Agent, which is the manager of a write that names none.
func (c *call) program() string {
	name, _, _ := strings.Cut(c.r.UserAgent(), "/")
	name = strings.ToValidUTF8(name[:min(len(name), metavalidation.FieldManagerMaxLength)], "")
	return cmp.Or(strings.Map(func(r rune) rune {
		if unicode.IsPrint(r) {
			return r
		}
		return -1
	}, name), "unknown")
}

// deleteOptions reads the body or, if there is none, the parameters.
func (c *call) deleteOptions() (how metav1.DeleteOptions, o api.Options, err error) {
	o = api.Options{Manager: c.program(), Warn: c.warn, FieldValidation: metav1.FieldValidationIgnore, Cause: c.cause}
	data, err := c.body()
	switch {
	case err != nil:
	case len(data) > 0:
		how.Kind = "DeleteOptions" // Every group has this kind, so any apiVersion will do.
		err = c.decode(data, &how, o)
	default:
		if err = metav1.Convert_url_Values_To_v1_DeleteOptions(&c.query, &how, nil); err != nil {
			err = apierrors.NewBadRequest(err.Error())
		}
	}
	how.DryRun = append(how.DryRun, c.query["dryRun"]...)
	if errs := metavalidation.ValidateDeleteOptions(&how); err == nil && len(errs) > 0 {
		err = invalidOptions("DeleteOptions", errs)
	}
	return how, o, err
}

func invalidOptions(kind string, errs field.ErrorList) error {
	return apierrors.NewInvalid(schema.GroupKind{Group: metav1.GroupName, Kind: kind}, "", errs)
}

func badParameter(name, value, wanted string) error {
	return apierrors.NewBadRequest(fmt.Sprintf("invalid %s %q: must be %s", name, value, wanted))
}
