package crd

import (
	"fmt"
	"net/url"
	"slices"
	"strings"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"
)

func (f *faults) conversion(path *field.Path, spec *apiextensions.CustomResourceDefinitionSpec) {
	c := spec.Conversion
	if c == nil {
		return
	}
	client, reviews := path.Child("webhookClientConfig"), path.Child("conversionReviewVersions")
	if c.Strategy == "" {
		f.add(field.Required(path.Child("strategy"), ""))
	} else {
		f.oneOf(path.Child("strategy"), string(c.Strategy), "None", "Webhook")
	}
	if c.Strategy != apiextensions.WebhookConverter {
		const detail = "should not be set when strategy is not set to Webhook"
		f.forbidIf(c.WebhookClientConfig != nil, client, detail)
		f.forbidIf(len(c.ConversionReviewVersions) > 0, reviews, detail)
		return
	}
	switch config := c.WebhookClientConfig; {
	case config == nil:
		f.add(field.Required(client, "required when strategy is set to Webhook"))
	case (config.URL == nil) == (config.Service == nil):
		f.add(field.Required(client, "exactly one of url or service is required"))
	case config.URL != nil:
		f.webhookURL(client.Child("url"), *config.URL)
	default:
		f.webhookService(client.Child("service"), config.Service)
	}
	f.reviewVersions(reviews, c.ConversionReviewVersions)
}

func (f *faults) webhookURL(path *field.Path, text string) {
	const form = "; desired format: https://host[/path]"
	link, err := url.Parse(text)
	if err != nil {
		f.add(field.Required(path, "url must be a valid URL: "+err.Error()+form))
		return
	}
	f.invalidIf(link.Scheme != "https", path, link.Scheme, "'https' is the only allowed URL scheme"+form)
	f.invalidIf(link.Host == "", path, link.Host, "host must be specified"+form)
	f.invalidIf(link.User != nil, path, link.User.String(), "user information is not permitted in the URL")
	f.invalidIf(link.Fragment != "", path, link.Fragment, "fragments are not permitted in the URL")
	f.invalidIf(link.RawQuery != "", path, link.RawQuery, "query parameters are not permitted in the URL")
}

func (f *faults) webhookService(path *field.Path, service *apiextensions.ServiceReference) {
	f.requireIf(service.Name == "", path.Child("name"), "")
	f.requireIf(service.Namespace == "", path.Child("namespace"), "")
	problems := validation.IsValidPortNum(int(service.Port))
	f.invalidIf(len(problems) > 0, path.Child("port"), service.Port, "port is not valid: "+strings.Join(problems, ", "))
	if p := service.Path; p != nil && *p != "" && *p != "/" {
		f.webhookPath(path.Child("path"), *p)
	}
}

func (f *faults) webhookPath(path *field.Path, urlPath string) {
	f.invalidIf(urlPath[0] != '/', path, urlPath, "must start with a '/'")
	for i, segment := range strings.Split(strings.TrimSuffix(urlPath[1:], "/"), "/") {
		if segment == "" {
			f.add(field.Invalid(path, urlPath, fmt.Sprintf("segment[%d] may not be empty", i)))
			continue
		}
		for _, problem := range validation.IsDNS1123Subdomain(segment) {
			f.add(field.Invalid(path, urlPath, fmt.Sprintf("segment[%d]: %s", i, problem)))
		}
	}
}

func (f *faults) reviewVersions(path *field.Path, versions []string) {
	if len(versions) == 0 {
		f.add(field.Required(path, ""))
		return
	}
	seen := map[string]bool{}
	for i, version := range versions {
		if seen[version] {
			f.add(field.Invalid(path.Index(i), version, "duplicate version"))
			continue
		}
		seen[version] = true
		f.label(path.Index(i), version)
	}
	f.invalidIf(!slices.Contains(versions, "v1") && !slices.Contains(versions, "v1beta1"), path, versions, "must include at least one of v1, v1beta1")
}
