# What a Kubernetes 1.34.3 API server made of a strategic merge patch to a subresource of a pod.
# `status` was written first, and `before` is an earlier patch to ephemeralcontainers.
- spec: {"containers": [{"name": "a", "image": "a:1", "resources": {"requests": {"cpu": "100m", "memory": "64Mi"}, "limits": {"cpu": "1", "memory": "128Mi"}}}]}
  subresource: "resize"
  patch: {"spec": {"containers": [{"name": "a", "resources": {"requests": {"cpu": "200m"}}}]}}
  gives:
  - "generation 2"
  - "a a:1 IfNotPresent requests.cpu=200m requests.memory=64Mi limits.cpu=1 limits.memory=128Mi"
  - "labels 0, annotations 0, finalizers 0"
- spec: {"containers": [{"name": "a", "image": "a:1", "resources": {"requests": {"cpu": "100m", "memory": "64Mi"}, "limits": {"cpu": "1", "memory": "128Mi"}}}]}
  subresource: "resize"
  patch: {"spec": {"containers": [{"name": "a", "resources": {"requests": {"cpu": "100m"}}}]}}
  gives:
  - "generation 1"
  - "a a:1 IfNotPresent requests.cpu=100m requests.memory=64Mi limits.cpu=1 limits.memory=128Mi"
  - "labels 0, annotations 0, finalizers 0"
- spec: {"containers": [{"name": "a", "image": "a:1", "resources": {"requests": {"cpu": "100m", "memory": "64Mi"}, "limits": {"cpu": "1", "memory": "128Mi"}}}]}
  subresource: "resize"
  patch: {"spec": {"containers": [{"name": "a", "resources": {"requests": {"cpu": "2"}}}]}}
  errors:
  - "spec.containers[0].resources.requests: Invalid value: \"2\": must be less than or equal to cpu limit of 1"
- spec: {"containers": [{"name": "a", "image": "a:1", "resources": {"requests": {"cpu": "100m", "memory": "64Mi"}, "limits": {"cpu": "1", "memory": "128Mi"}}}]}
  subresource: "resize"
  patch: {"spec": {"containers": [{"name": "a", "resources": {"requests": {"cpu": "-1"}}}]}}
  errors:
  - "spec.containers[0].resources.requests[cpu]: Invalid value: \"-1\": must be greater than or equal to 0"
- spec: {"containers": [{"name": "a", "image": "a:1", "resources": {"requests": {"cpu": "100m", "memory": "64Mi"}, "limits": {"cpu": "1", "memory": "128Mi"}}}]}
  subresource: "resize"
  patch: {"spec": {"containers": [{"name": "a", "resources": {"limits": {"memory": "100Mi"}}}]}}
  gives:
  - "generation 2"
  - "a a:1 IfNotPresent requests.cpu=100m requests.memory=64Mi limits.cpu=1 limits.memory=100Mi"
  - "labels 0, annotations 0, finalizers 0"
- spec: {"containers": [{"name": "a", "image": "a:1", "resources": {"requests": {"cpu": "100m", "memory": "64Mi"}, "limits": {"cpu": "1", "memory": "128Mi"}}}]}
  subresource: "resize"
  patch: {"spec": {"containers": [{"name": "a", "resources": {"limits": {"memory": null}}}]}}
  errors:
  - "spec.containers[0].resources.limits: Forbidden: resource limits cannot be removed"
- spec: {"containers": [{"name": "a", "image": "a:1", "resources": {"requests": {"cpu": "100m", "memory": "64Mi"}, "limits": {"cpu": "1", "memory": "128Mi"}}}]}
  subresource: "resize"
  patch: {"spec": {"containers": [{"name": "a", "resources": {"requests": {"cpu": null}, "limits": {"cpu": null}}}]}}
  errors:
  - "spec.containers[0].resources.requests: Forbidden: resource requests cannot be removed"
  - "spec.containers[0].resources.limits: Forbidden: resource limits cannot be removed"
- spec: {"containers": [{"name": "a", "image": "a:1", "resources": {"requests": {"cpu": "100m", "memory": "64Mi"}, "limits": {"cpu": "1", "memory": "128Mi"}}}]}
  subresource: "resize"
  patch: {"spec": {"containers": [{"name": "a", "resources": {"requests": {"cpu": null}}}]}}
  gives:
  - "generation 2"
  - "a a:1 IfNotPresent requests.cpu=1 requests.memory=64Mi limits.cpu=1 limits.memory=128Mi"
  - "labels 0, annotations 0, finalizers 0"
- spec: {"containers": [{"name": "a", "image": "a:1", "resources": {"requests": {"cpu": "100m", "memory": "64Mi"}, "limits": {"cpu": "1", "memory": "128Mi"}}}]}
  subresource: "resize"
  patch: {"spec": {"containers": [{"name": "a", "resources": null}]}}
  errors:
  - "spec: Invalid value: \"Burstable\": Pod QOS Class may not change as a result of resizing"
  - "spec.containers[0].resources.requests: Forbidden: resource requests cannot be removed"
  - "spec.containers[0].resources.limits: Forbidden: resource limits cannot be removed"
- spec: {"containers": [{"name": "a", "image": "a:1", "resources": {"requests": {"cpu": "100m", "memory": "64Mi"}, "limits": {"cpu": "1", "memory": "128Mi"}}}]}
  subresource: "resize"
  patch: {"spec": {"containers": [{"name": "a", "resources": {"requests": {"ephemeral-storage": "1Gi"}}}]}}
  errors:
  - "spec: Forbidden: only cpu and memory resources are mutable"
- spec: {"containers": [{"name": "a", "image": "a:1", "resources": {"requests": {"cpu": "100m", "memory": "64Mi"}, "limits": {"cpu": "1", "memory": "128Mi"}}}]}
  subresource: "resize"
  patch: {"spec": {"containers": [{"name": "a", "resources": {"requests": {"cpu": "1", "memory": "128Mi"}}}]}}
  errors:
  - "spec: Invalid value: \"Burstable\": Pod QOS Class may not change as a result of resizing"
- spec: {"containers": [{"name": "a", "image": "a:1"}]}
  subresource: "resize"
  patch: {"spec": {"containers": [{"name": "a", "resources": {"requests": {"cpu": "200m"}}}]}}
  errors:
  - "spec: Invalid value: \"BestEffort\": Pod QOS Class may not change as a result of resizing"
- spec: {"containers": [{"name": "a", "image": "a:1", "resources": {"requests": {"cpu": "1"}}}]}
  subresource: "resize"
  patch: {"spec": {"containers": [{"name": "a", "resources": {"limits": {"memory": "1Gi"}}}]}}
  gives:
  - "generation 2"
  - "a a:1 IfNotPresent requests.cpu=1 requests.memory=1Gi limits.memory=1Gi"
  - "labels 0, annotations 0, finalizers 0"
- spec: {"containers": [{"name": "a", "image": "a:1", "resources": {"requests": {"cpu": "1", "ephemeral-storage": "1Gi"}}}]}
  subresource: "resize"
  patch: {"spec": {"containers": [{"name": "a", "resources": {"requests": {"ephemeral-storage": null}}}]}}
  errors:
  - "spec.containers[0].resources.requests: Forbidden: resource requests cannot be removed"
  - "spec: Forbidden: only cpu and memory resources are mutable"
- spec: {"containers": [{"name": "a", "image": "a:1", "resources": {"requests": {"cpu": "100m", "memory": "64Mi"}, "limits": {"cpu": "1", "memory": "128Mi"}}}]}
  subresource: "resize"
  patch: {"metadata": {"labels": {"x": "y"}, "annotations": {"x": "y"}, "finalizers": ["a/b"]}, "spec": {"activeDeadlineSeconds": 5, "containers": [{"name": "a", "image": "b:2", "resources": {"requests": {"cpu": "200m"}}}]}}
  gives:
  - "generation 2"
  - "a a:1 IfNotPresent requests.cpu=200m requests.memory=64Mi limits.cpu=1 limits.memory=128Mi"
  - "labels 0, annotations 0, finalizers 0"
- spec: {"containers": [{"name": "a", "image": "a:1", "resources": {"requests": {"cpu": "100m", "memory": "64Mi"}, "limits": {"cpu": "1", "memory": "128Mi"}}}]}
  subresource: "resize"
  patch: {"spec": {"containers": [{"name": "a", "resizePolicy": [{"resourceName": "cpu", "restartPolicy": "RestartContainer"}]}]}}
  errors:
  - "spec: Forbidden: only cpu and memory resources are mutable"
- spec: {"containers": [{"name": "a", "image": "a:1", "resources": {"requests": {"cpu": "100m", "memory": "64Mi"}, "limits": {"cpu": "1", "memory": "128Mi"}}}]}
  subresource: "resize"
  patch: {"spec": {"containers": [{"name": "a", "resizePolicy": [{"resourceName": "cpu", "restartPolicy": "Maybe"}]}]}}
  errors:
  - "spec.containers[0].resizePolicy: Unsupported value: \"Maybe\": supported values: \"NotRequired\", \"RestartContainer\""
  - "spec: Forbidden: only cpu and memory resources are mutable"
- spec: {"containers": [{"name": "a", "image": "a:1", "resources": {"requests": {"cpu": "100m", "memory": "64Mi"}, "limits": {"cpu": "1", "memory": "128Mi"}}}]}
  subresource: "resize"
  patch: {"spec": {"containers": [{"name": "a", "resizePolicy": [{"resourceName": "cpu"}]}]}}
  errors:
  - "spec.containers[0].resizePolicy: Required value"
  - "spec: Forbidden: only cpu and memory resources are mutable"
- spec: {"containers": [{"name": "a", "image": "a:1", "resources": {"requests": {"cpu": "100m", "memory": "64Mi"}, "limits": {"cpu": "1", "memory": "128Mi"}}}], "restartPolicy": "Never"}
  subresource: "resize"
  patch: {"spec": {"containers": [{"name": "a", "resizePolicy": [{"resourceName": "cpu", "restartPolicy": "RestartContainer"}]}]}}
  errors:
  - "spec.containers[0].resizePolicy: Invalid value: \"RestartContainer\": must be 'NotRequired' when `restartPolicy` is 'Never'"
  - "spec: Forbidden: only cpu and memory resources are mutable"
- spec: {"containers": [{"name": "a", "image": "a:1", "resources": {"requests": {"cpu": "100m", "memory": "64Mi"}, "limits": {"cpu": "1", "memory": "128Mi"}}}], "initContainers": [{"name": "i", "image": "a:1", "resources": {"requests": {"cpu": "100m", "memory": "64Mi"}, "limits": {"cpu": "1", "memory": "128Mi"}}}, {"name": "s", "image": "a:1", "restartPolicy": "Always", "resources": {"requests": {"cpu": "100m", "memory": "64Mi"}, "limits": {"cpu": "1", "memory": "128Mi"}}}]}
  subresource: "resize"
  patch: {"spec": {"initContainers": [{"name": "i", "resources": {"requests": {"cpu": "200m"}}}]}}
  errors:
  - "spec: Forbidden: resources for non-sidecar init containers are immutable"
- spec: {"containers": [{"name": "a", "image": "a:1", "resources": {"requests": {"cpu": "100m", "memory": "64Mi"}, "limits": {"cpu": "1", "memory": "128Mi"}}}], "initContainers": [{"name": "i", "image": "a:1", "resources": {"requests": {"cpu": "100m", "memory": "64Mi"}, "limits": {"cpu": "1", "memory": "128Mi"}}}, {"name": "s", "image": "a:1", "restartPolicy": "Always", "resources": {"requests": {"cpu": "100m", "memory": "64Mi"}, "limits": {"cpu": "1", "memory": "128Mi"}}}]}
  subresource: "resize"
  patch: {"spec": {"initContainers": [{"name": "s", "resources": {"requests": {"cpu": "200m"}}}]}}
  gives:
  - "generation 2"
  - "i a:1 IfNotPresent requests.cpu=100m requests.memory=64Mi limits.cpu=1 limits.memory=128Mi"
  - "s a:1 IfNotPresent requests.cpu=200m requests.memory=64Mi limits.cpu=1 limits.memory=128Mi"
  - "a a:1 IfNotPresent requests.cpu=100m requests.memory=64Mi limits.cpu=1 limits.memory=128Mi"
  - "labels 0, annotations 0, finalizers 0"
- spec: {"containers": [{"name": "a", "image": "a:1", "resources": {"requests": {"cpu": "100m", "memory": "64Mi"}, "limits": {"cpu": "1", "memory": "128Mi"}}}], "initContainers": [{"name": "i", "image": "a:1", "resources": {"requests": {"cpu": "100m", "memory": "64Mi"}, "limits": {"cpu": "1", "memory": "128Mi"}}}, {"name": "s", "image": "a:1", "restartPolicy": "Always", "resources": {"requests": {"cpu": "100m", "memory": "64Mi"}, "limits": {"cpu": "1", "memory": "128Mi"}}}]}
  subresource: "resize"
  patch: {"spec": {"initContainers": [{"name": "s", "resources": {"requests": {"ephemeral-storage": "1Gi"}}}]}}
  errors:
  - "spec: Forbidden: only cpu and memory resources for sidecar containers are mutable"
- spec: {"containers": [{"name": "a", "image": "a:1", "resources": {"requests": {"cpu": "100m", "memory": "64Mi"}, "limits": {"cpu": "1", "memory": "128Mi"}}}], "initContainers": [{"name": "i", "image": "a:1", "resources": {"requests": {"cpu": "100m", "memory": "64Mi"}, "limits": {"cpu": "1", "memory": "128Mi"}}}, {"name": "s", "image": "a:1", "restartPolicy": "Always", "resources": {"requests": {"cpu": "100m", "memory": "64Mi"}, "limits": {"cpu": "1", "memory": "128Mi"}}}]}
  subresource: "resize"
  patch: {"spec": {"initContainers": [{"name": "s", "resources": {"limits": {"cpu": null}}}]}}
  errors:
  - "spec.initContainers[1].resources.limits: Forbidden: resource limits cannot be removed"
- spec: {"containers": [{"name": "a", "image": "a:1", "resources": {"requests": {"cpu": "100m", "memory": "64Mi"}, "limits": {"cpu": "1", "memory": "128Mi"}}}], "initContainers": [{"name": "i", "image": "a:1", "resources": {"requests": {"cpu": "100m", "memory": "64Mi"}, "limits": {"cpu": "1", "memory": "128Mi"}}}, {"name": "s", "image": "a:1", "restartPolicy": "Always", "resources": {"requests": {"cpu": "100m", "memory": "64Mi"}, "limits": {"cpu": "1", "memory": "128Mi"}}}]}
  subresource: "resize"
  patch: {"spec": {"initContainers": [{"name": "i", "resources": {"limits": {"cpu": null}}}]}}
  errors:
  - "spec: Forbidden: resources for non-sidecar init containers are immutable"
- spec: {"containers": [{"name": "a", "image": "a:1", "resources": {"requests": {"cpu": "100m", "memory": "64Mi"}, "limits": {"cpu": "1", "memory": "128Mi"}}}], "initContainers": [{"name": "i", "image": "a:1", "resources": {"requests": {"cpu": "100m", "memory": "64Mi"}, "limits": {"cpu": "1", "memory": "128Mi"}}}, {"name": "s", "image": "a:1", "restartPolicy": "Always", "resources": {"requests": {"cpu": "100m", "memory": "64Mi"}, "limits": {"cpu": "1", "memory": "128Mi"}}}]}
  subresource: "resize"
  patch: {"spec": {"initContainers": [{"name": "i", "resizePolicy": [{"resourceName": "cpu", "restartPolicy": "NotRequired"}]}]}}
  errors:
  - "spec: Forbidden: resources for non-sidecar init containers are immutable"
- spec: {"containers": [{"name": "a", "image": "a:1", "resources": {"requests": {"cpu": "100m", "memory": "64Mi"}, "limits": {"cpu": "1", "memory": "128Mi"}}}]}
  subresource: "resize"
  patch: {"spec": {"containers": [{"name": "b", "image": "a:1", "resources": {"requests": {"cpu": "100m", "memory": "64Mi"}, "limits": {"cpu": "1", "memory": "128Mi"}}}]}}
  errors:
  - "spec.containers: Forbidden: containers may not be added or removed on resize"
- spec: {"containers": [{"name": "a", "image": "a:1", "resources": {"requests": {"cpu": "100m", "memory": "64Mi"}, "limits": {"cpu": "1", "memory": "128Mi"}}}]}
  subresource: "resize"
  patch: {"spec": {"containers": [{"name": "b", "resources": {"requests": {"cpu": "200m"}}}]}}
  errors:
  - "spec.containers[0].image: Required value"
  - "spec.containers: Forbidden: containers may not be added or removed on resize"
- spec: {"containers": [{"name": "a", "image": "a:1", "resources": {"requests": {"cpu": "100m", "memory": "64Mi"}, "limits": {"cpu": "1", "memory": "128Mi"}}}, {"name": "b", "image": "a:1", "resources": {"requests": {"cpu": "100m", "memory": "64Mi"}, "limits": {"cpu": "1", "memory": "128Mi"}}}]}
  subresource: "resize"
  patch: {"spec": {"containers": [{"name": "b", "$patch": "delete"}]}}
  errors:
  - "spec.containers: Forbidden: containers may not be added or removed on resize"
- spec: {"containers": [{"name": "a", "image": "a:1", "resources": {"requests": {"cpu": "100m", "memory": "64Mi"}, "limits": {"cpu": "1", "memory": "128Mi"}}}, {"name": "b", "image": "a:1", "resources": {"requests": {"cpu": "100m", "memory": "64Mi"}, "limits": {"cpu": "1", "memory": "128Mi"}}}]}
  subresource: "resize"
  patch: {"spec": {"$setElementOrder/containers": [{"name": "b"}, {"name": "a"}]}}
  errors:
  - "spec.containers[0].name: Forbidden: containers may not be renamed or reordered on resize"
  - "spec.containers[1].name: Forbidden: containers may not be renamed or reordered on resize"
- spec: {"containers": [{"name": "a", "image": "a:1", "resources": {"requests": {"cpu": "100m", "memory": "64Mi"}, "limits": {"cpu": "1", "memory": "128Mi"}}}]}
  subresource: "resize"
  patch: {"spec": {"containers": [{"name": "a", "$patch": "delete"}, {"name": "b", "image": "a:1", "resources": {"requests": {"cpu": "100m", "memory": "64Mi"}, "limits": {"cpu": "1", "memory": "128Mi"}}}]}}
  errors:
  - "spec.containers[0].name: Forbidden: containers may not be renamed or reordered on resize"
- spec: {"containers": [{"name": "a", "image": "a:1", "resources": {"requests": {"cpu": "100m", "memory": "64Mi"}, "limits": {"cpu": "1", "memory": "128Mi"}}}]}
  subresource: "resize"
  patch: {"spec": {"initContainers": [{"name": "b", "image": "a:1", "resources": {"requests": {"cpu": "100m", "memory": "64Mi"}, "limits": {"cpu": "1", "memory": "128Mi"}}}]}}
  errors:
  - "spec.initContainers: Forbidden: initContainers may not be added or removed on resize"
- spec: {"containers": [{"name": "a", "image": "a:1", "resources": {"requests": {"cpu": "100m", "memory": "64Mi"}, "limits": {"cpu": "1", "memory": "128Mi"}}}], "initContainers": [{"name": "i", "image": "a:1", "resources": {"requests": {"cpu": "100m", "memory": "64Mi"}, "limits": {"cpu": "1", "memory": "128Mi"}}}, {"name": "s", "image": "a:1", "restartPolicy": "Always", "resources": {"requests": {"cpu": "100m", "memory": "64Mi"}, "limits": {"cpu": "1", "memory": "128Mi"}}}]}
  subresource: "resize"
  patch: {"spec": {"$setElementOrder/initContainers": [{"name": "s"}, {"name": "i"}]}}
  errors:
  - "spec.initContainers[0].name: Forbidden: initContainers may not be renamed or reordered on resize"
  - "spec.initContainers[1].name: Forbidden: initContainers may not be renamed or reordered on resize"
- spec: {"containers": [{"name": "a", "image": "a:1", "resources": {"requests": {"cpu": "100m", "memory": "64Mi"}, "limits": {"cpu": "1", "memory": "128Mi"}}}], "os": {"name": "windows"}}
  subresource: "resize"
  patch: {"spec": {"containers": [{"name": "a", "resources": {"requests": {"cpu": "200m"}}}]}}
  errors:
  - "[]: Forbidden: windows pods cannot be resized"
- spec: {"containers": [{"name": "a", "image": "a:1", "resources": {"requests": {"cpu": "100m", "memory": "64Mi"}, "limits": {"cpu": "1", "memory": "128Mi"}}}], "resources": {"limits": {"cpu": "2"}}}
  subresource: "resize"
  patch: {"spec": {"containers": [{"name": "a", "resources": {"requests": {"cpu": "200m"}}}]}}
  errors:
  - "[]: Forbidden: pods with pod-level resources cannot be resized"
- spec: {"containers": [{"name": "a", "image": "a:1", "resources": {"requests": {"cpu": "100m", "memory": "64Mi"}, "limits": {"cpu": "1", "memory": "128Mi"}}}]}
  subresource: "resize"
  patch: {"spec": {"resources": {"limits": {"cpu": "2"}}}}
  gives:
  - "generation 1"
  - "a a:1 IfNotPresent requests.cpu=100m requests.memory=64Mi limits.cpu=1 limits.memory=128Mi"
  - "labels 0, annotations 0, finalizers 0"
- spec: {"containers": [{"name": "a", "image": "a:1", "resources": {"requests": {"cpu": "100m", "memory": "64Mi"}, "limits": {"cpu": "1", "memory": "128Mi"}}}], "nodeName": "n"}
  subresource: "resize"
  patch: {"spec": {"containers": [{"name": "a", "resources": {"requests": {"cpu": "200m"}}}]}}
  annotations: {"kubernetes.io/config.mirror": "x"}
  errors:
  - "[]: Forbidden: static pods cannot be resized"
- spec: {"containers": [{"name": "a", "image": "a:1", "resources": {"requests": {"cpu": "100m", "memory": "64Mi"}, "limits": {"cpu": "1", "memory": "128Mi"}}}]}
  subresource: "resize"
  patch: {"spec": {"containers": [{"name": "a", "resources": {"requests": {"cpu": "200m"}}}]}}
  status: {"containerStatuses": [{"name": "a", "state": {"running": {}}, "resources": {}}]}
  gives:
  - "generation 2"
  - "a a:1 IfNotPresent requests.cpu=200m requests.memory=64Mi limits.cpu=1 limits.memory=128Mi"
  - "labels 0, annotations 0, finalizers 0"
- spec: {"containers": [{"name": "a", "image": "a:1", "resources": {"requests": {"cpu": "100m", "memory": "64Mi"}, "limits": {"cpu": "1", "memory": "128Mi"}}}]}
  subresource: "resize"
  patch: {"spec": {"containers": [{"name": "a", "resources": {"requests": {"cpu": "200m"}}}]}}
  status: {"phase": "Succeeded"}
  gives:
  - "generation 2"
  - "a a:1 IfNotPresent requests.cpu=200m requests.memory=64Mi limits.cpu=1 limits.memory=128Mi"
  - "labels 0, annotations 0, finalizers 0"
- spec: {"containers": [{"name": "a", "image": "a:1", "resources": {"requests": {"cpu": "100m", "memory": "64Mi"}, "limits": {"cpu": "1", "memory": "128Mi"}}}]}
  subresource: ""
  patch: {"spec": {"containers": [{"name": "a", "resources": {"requests": {"cpu": "200m"}}}]}}
  errors:
  - "spec: Forbidden: pod updates may not change fields other than `spec.containers[*].image`,`spec.initContainers[*].image`,`spec.activeDeadlineSeconds`,`spec.tolerations` (only additions to existing tolerations),`spec.terminationGracePeriodSeconds` (allow it to be set to 1 if it was previously negative)\n@@ -17,7 +17,7 @@\n      \"memory\": \"128Mi\"\n     },\n     \"Requests\": {\n-     \"cpu\": \"100m\",\n+     \"cpu\": \"200m\",\n      \"memory\": \"64Mi\"\n     },\n     \"Claims\": null\n"
- spec: {"containers": [{"name": "a", "image": "a:1", "resources": {"requests": {"cpu": "100m", "memory": "64Mi"}, "limits": {"cpu": "1", "memory": "128Mi"}}}]}
  subresource: "ephemeralcontainers"
  patch: {"spec": {"ephemeralContainers": [{"name": "d", "image": "a:1"}]}}
  gives:
  - "generation 2"
  - "a a:1 IfNotPresent requests.cpu=100m requests.memory=64Mi limits.cpu=1 limits.memory=128Mi"
  - "d a:1 IfNotPresent"
  - "labels 0, annotations 0, finalizers 0"
- spec: {"containers": [{"name": "a", "image": "a:1", "resources": {"requests": {"cpu": "100m", "memory": "64Mi"}, "limits": {"cpu": "1", "memory": "128Mi"}}}]}
  subresource: "ephemeralcontainers"
  patch: {"spec": {"ephemeralContainers": [{"name": "d", "image": "a:1", "targetContainerName": "a", "stdin": true, "tty": true}]}}
  gives:
  - "generation 2"
  - "a a:1 IfNotPresent requests.cpu=100m requests.memory=64Mi limits.cpu=1 limits.memory=128Mi"
  - "d a:1 IfNotPresent"
  - "labels 0, annotations 0, finalizers 0"
- spec: {"containers": [{"name": "a", "image": "a:1", "resources": {"requests": {"cpu": "100m", "memory": "64Mi"}, "limits": {"cpu": "1", "memory": "128Mi"}}}]}
  subresource: "ephemeralcontainers"
  patch: {"spec": {"ephemeralContainers": [{"name": "d", "image": "a:1", "targetContainerName": "x"}]}}
  errors:
  - "spec.ephemeralContainers[0].targetContainerName: Not found: \"x\""
- spec: {"containers": [{"name": "a", "image": "a:1", "resources": {"requests": {"cpu": "100m", "memory": "64Mi"}, "limits": {"cpu": "1", "memory": "128Mi"}}}]}
  subresource: "ephemeralcontainers"
  patch: {"spec": {"ephemeralContainers": [{"name": "a", "image": "a:1"}]}}
  errors:
  - "spec.ephemeralContainers[0].name: Duplicate value: \"a\""
- spec: {"containers": [{"name": "a", "image": "a:1", "resources": {"requests": {"cpu": "100m", "memory": "64Mi"}, "limits": {"cpu": "1", "memory": "128Mi"}}}], "initContainers": [{"name": "i", "image": "a:1", "resources": {"requests": {"cpu": "100m", "memory": "64Mi"}, "limits": {"cpu": "1", "memory": "128Mi"}}}, {"name": "s", "image": "a:1", "restartPolicy": "Always", "resources": {"requests": {"cpu": "100m", "memory": "64Mi"}, "limits": {"cpu": "1", "memory": "128Mi"}}}]}
  subresource: "ephemeralcontainers"
  patch: {"spec": {"ephemeralContainers": [{"name": "i", "image": "a:1"}]}}
  errors:
  - "spec.ephemeralContainers[0].name: Duplicate value: \"i\""
- spec: {"containers": [{"name": "a", "image": "a:1", "resources": {"requests": {"cpu": "100m", "memory": "64Mi"}, "limits": {"cpu": "1", "memory": "128Mi"}}}]}
  subresource: "ephemeralcontainers"
  patch: {"spec": {"ephemeralContainers": [{"name": "d"}]}}
  errors:
  - "spec.ephemeralContainers[0].image: Required value"
- spec: {"containers": [{"name": "a", "image": "a:1", "resources": {"requests": {"cpu": "100m", "memory": "64Mi"}, "limits": {"cpu": "1", "memory": "128Mi"}}}]}
  subresource: "ephemeralcontainers"
  patch: {"spec": {"ephemeralContainers": [{"name": "D_", "image": "a:1"}]}}
  errors:
  - "spec.ephemeralContainers[0].name: Invalid value: \"D_\": a lowercase RFC 1123 label must consist of lower case alphanumeric characters or '-', and must start and end with an alphanumeric character (e.g. 'my-name',  or '123-abc', regex used for validation is '[a-z0-9]([-a-z0-9]*[a-z0-9])?')"
- spec: {"containers": [{"name": "a", "image": "a:1", "resources": {"requests": {"cpu": "100m", "memory": "64Mi"}, "limits": {"cpu": "1", "memory": "128Mi"}}}]}
  subresource: "ephemeralcontainers"
  patch: {"spec": {"ephemeralContainers": [{"name": "d", "image": "a:1", "ports": [{"containerPort": 80}], "lifecycle": {"preStop": {"exec": {"command": ["x"]}}}, "livenessProbe": {"exec": {"command": ["x"]}}, "readinessProbe": {"exec": {"command": ["x"]}}, "startupProbe": {"exec": {"command": ["x"]}}, "resizePolicy": [{"resourceName": "cpu", "restartPolicy": "NotRequired"}], "restartPolicy": "Always", "resources": {"requests": {"cpu": "200m"}}}]}}
  errors:
  - "spec.ephemeralContainers[0].ports: Forbidden: cannot be set for an Ephemeral Container"
  - "spec.ephemeralContainers[0].resources: Forbidden: cannot be set for an Ephemeral Container"
  - "spec.ephemeralContainers[0].resizePolicy: Forbidden: cannot be set for an Ephemeral Container"
  - "spec.ephemeralContainers[0].livenessProbe: Forbidden: cannot be set for an Ephemeral Container"
  - "spec.ephemeralContainers[0].readinessProbe: Forbidden: cannot be set for an Ephemeral Container"
  - "spec.ephemeralContainers[0].startupProbe: Forbidden: cannot be set for an Ephemeral Container"
  - "spec.ephemeralContainers[0].lifecycle: Forbidden: cannot be set for an Ephemeral Container"
- spec: {"containers": [{"name": "a", "image": "a:1", "resources": {"requests": {"cpu": "100m", "memory": "64Mi"}, "limits": {"cpu": "1", "memory": "128Mi"}}}]}
  subresource: "ephemeralcontainers"
  patch: {"spec": {"ephemeralContainers": [{"name": "d", "image": "a:1", "restartPolicy": "Never"}]}}
  gives:
  - "generation 2"
  - "a a:1 IfNotPresent requests.cpu=100m requests.memory=64Mi limits.cpu=1 limits.memory=128Mi"
  - "d a:1 IfNotPresent"
  - "labels 0, annotations 0, finalizers 0"
- spec: {"containers": [{"name": "a", "image": "a:1", "resources": {"requests": {"cpu": "100m", "memory": "64Mi"}, "limits": {"cpu": "1", "memory": "128Mi"}}}], "volumes": [{"name": "v", "emptyDir": {}}]}
  subresource: "ephemeralcontainers"
  patch: {"spec": {"ephemeralContainers": [{"name": "d", "image": "a:1", "volumeMounts": [{"name": "v", "mountPath": "/a", "subPath": "x"}, {"name": "v", "mountPath": "/b", "subPathExpr": "x"}, {"name": "w", "mountPath": "/c"}]}]}}
  errors:
  - "spec.ephemeralContainers[0].volumeMounts[2].name: Not found: \"w\""
  - "spec.ephemeralContainers[0].volumeMounts[0].subPath: Forbidden: cannot be set for an Ephemeral Container"
  - "spec.ephemeralContainers[0].volumeMounts[1].subPathExpr: Forbidden: cannot be set for an Ephemeral Container"
- spec: {"containers": [{"name": "a", "image": "a:1", "resources": {"requests": {"cpu": "100m", "memory": "64Mi"}, "limits": {"cpu": "1", "memory": "128Mi"}}}]}
  subresource: "ephemeralcontainers"
  patch: {"spec": {"ephemeralContainers": [{"name": "d", "image": " a"}]}}
  errors:
  - "spec.ephemeralContainers[0].image: Invalid value: \" a\": must not have leading or trailing whitespace"
- spec: {"containers": [{"name": "a", "image": "a:1", "resources": {"requests": {"cpu": "100m", "memory": "64Mi"}, "limits": {"cpu": "1", "memory": "128Mi"}}}]}
  subresource: "ephemeralcontainers"
  patch: {"spec": {"ephemeralContainers": [{"name": "d", "image": "a:1", "securityContext": {"runAsUser": -1}, "env": [{"name": ""}]}]}}
  errors:
  - "spec.ephemeralContainers[0].env[0].name: Required value"
  - "spec.ephemeralContainers[0].securityContext.runAsUser: Invalid value: -1: must be between 0 and 2147483647, inclusive"
- spec: {"containers": [{"name": "a", "image": "a:1", "resources": {"requests": {"cpu": "100m", "memory": "64Mi"}, "limits": {"cpu": "1", "memory": "128Mi"}}}]}
  subresource: "ephemeralcontainers"
  patch: {"spec": {"ephemeralContainers": [{"name": "e", "image": "a:1"}]}}
  before: {"spec": {"ephemeralContainers": [{"name": "d", "image": "a:1"}]}}
  gives:
  - "generation 3"
  - "a a:1 IfNotPresent requests.cpu=100m requests.memory=64Mi limits.cpu=1 limits.memory=128Mi"
  - "e a:1 IfNotPresent"
  - "d a:1 IfNotPresent"
  - "labels 0, annotations 0, finalizers 0"
- spec: {"containers": [{"name": "a", "image": "a:1", "resources": {"requests": {"cpu": "100m", "memory": "64Mi"}, "limits": {"cpu": "1", "memory": "128Mi"}}}]}
  subresource: "ephemeralcontainers"
  patch: {"spec": {"ephemeralContainers": [{"name": "e", "image": "a:1", "targetContainerName": "d"}]}}
  before: {"spec": {"ephemeralContainers": [{"name": "d", "image": "a:1"}]}}
  errors:
  - "spec.ephemeralContainers[0].targetContainerName: Not found: \"d\""
- spec: {"containers": [{"name": "a", "image": "a:1", "resources": {"requests": {"cpu": "100m", "memory": "64Mi"}, "limits": {"cpu": "1", "memory": "128Mi"}}}]}
  subresource: "ephemeralcontainers"
  patch: {"spec": {"ephemeralContainers": [{"name": "d", "image": "b:2"}]}}
  before: {"spec": {"ephemeralContainers": [{"name": "d", "image": "a:1"}]}}
  errors:
  - "spec.ephemeralContainers: Forbidden: existing ephemeral containers \"d\" may not be changed\n@@ -1,6 +1,6 @@\n {\n  \"Name\": \"d\",\n- \"Image\": \"a:1\",\n+ \"Image\": \"b:2\",\n  \"Command\": null,\n  \"Args\": null,\n  \"WorkingDir\": \"\",\n"
- spec: {"containers": [{"name": "a", "image": "a:1", "resources": {"requests": {"cpu": "100m", "memory": "64Mi"}, "limits": {"cpu": "1", "memory": "128Mi"}}}]}
  subresource: "ephemeralcontainers"
  patch: {"spec": {"ephemeralContainers": null}}
  before: {"spec": {"ephemeralContainers": [{"name": "d", "image": "a:1"}]}}
  errors:
  - "spec.ephemeralContainers: Forbidden: existing ephemeral containers \"d\" may not be removed\n"
- spec: {"containers": [{"name": "a", "image": "a:1", "resources": {"requests": {"cpu": "100m", "memory": "64Mi"}, "limits": {"cpu": "1", "memory": "128Mi"}}}]}
  subresource: "ephemeralcontainers"
  patch: {"spec": {"ephemeralContainers": [{"name": "d", "image": "a:1"}, {"name": "d", "image": "a:1"}]}}
  errors:
  - "spec.ephemeralContainers[1].name: Duplicate value: \"d\""
- spec: {"containers": [{"name": "a", "image": "a:1", "resources": {"requests": {"cpu": "100m", "memory": "64Mi"}, "limits": {"cpu": "1", "memory": "128Mi"}}}]}
  subresource: "ephemeralcontainers"
  patch: {"metadata": {"labels": {"x": "y"}}, "spec": {"containers": [{"name": "a", "image": "b:2"}], "ephemeralContainers": [{"name": "d", "image": "a:1"}]}}
  gives:
  - "generation 2"
  - "a a:1 IfNotPresent requests.cpu=100m requests.memory=64Mi limits.cpu=1 limits.memory=128Mi"
  - "d a:1 IfNotPresent"
  - "labels 0, annotations 0, finalizers 0"
- spec: {"containers": [{"name": "a", "image": "a:1", "resources": {"requests": {"cpu": "100m", "memory": "64Mi"}, "limits": {"cpu": "1", "memory": "128Mi"}}}], "nodeName": "n"}
  subresource: "ephemeralcontainers"
  patch: {"spec": {"ephemeralContainers": [{"name": "d", "image": "a:1"}]}}
  annotations: {"kubernetes.io/config.mirror": "x"}
  errors:
  - "[]: Forbidden: static pods do not support ephemeral containers"
- spec: {"containers": [{"name": "a", "image": "a:1", "resources": {"requests": {"cpu": "100m", "memory": "64Mi"}, "limits": {"cpu": "1", "memory": "128Mi"}}}], "os": {"name": "windows"}}
  subresource: "ephemeralcontainers"
  patch: {"spec": {"ephemeralContainers": [{"name": "d", "image": "a:1", "securityContext": {"runAsUser": 1}}]}}
  errors:
  - "spec.ephemeralContainers[0].securityContext.runAsUser: Forbidden: cannot be set for a windows pod"
- spec: {"containers": [{"name": "a", "image": "a:1", "resources": {"requests": {"cpu": "100m", "memory": "64Mi"}, "limits": {"cpu": "1", "memory": "128Mi"}}}]}
  subresource: "ephemeralcontainers"
  patch: {"spec": {"ephemeralContainers": [{"name": "d", "image": "a:1"}]}}
  status: {"phase": "Succeeded"}
  gives:
  - "generation 2"
  - "a a:1 IfNotPresent requests.cpu=100m requests.memory=64Mi limits.cpu=1 limits.memory=128Mi"
  - "d a:1 IfNotPresent"
  - "labels 0, annotations 0, finalizers 0"
- spec: {"containers": [{"name": "a", "image": "a:1", "resources": {"requests": {"cpu": "100m", "memory": "64Mi"}, "limits": {"cpu": "1", "memory": "128Mi"}}}]}
  subresource: ""
  patch: {"spec": {"ephemeralContainers": [{"name": "d", "image": "a:1"}]}}
  errors:
  - "spec: Forbidden: pod updates may not change fields other than `spec.containers[*].image`,`spec.initContainers[*].image`,`spec.activeDeadlineSeconds`,`spec.tolerations` (only additions to existing tolerations),`spec.terminationGracePeriodSeconds` (allow it to be set to 1 if it was previously negative)\n@@ -40,7 +40,40 @@\n    \"TTY\": false\n   }\n  ],\n- \"EphemeralContainers\": null,\n+ \"EphemeralContainers\": [\n+  {\n+   \"Name\": \"d\",\n+   \"Image\": \"a:1\",\n+   \"Command\": null,\n+   \"Args\": null,\n+   \"WorkingDir\": \"\",\n+   \"Ports\": null,\n+   \"EnvFrom\": null,\n+   \"Env\": null,\n+   \"Resources\": {\n+    \"Limits\": null,\n+    \"Requests\": null,\n+    \"Claims\": null\n+   },\n+   \"ResizePolicy\": null,\n+   \"RestartPolicy\": null,\n+   \"RestartPolicyRules\": null,\n+   \"VolumeMounts\": null,\n+   \"VolumeDevices\": null,\n+   \"LivenessProbe\": null,\n+   \"ReadinessProbe\": null,\n+   \"StartupProbe\": null,\n+   \"Lifecycle\": null,\n+   \"TerminationMessagePath\": \"/dev/termination-log\",\n+   \"TerminationMessagePolicy\": \"File\",\n+   \"ImagePullPolicy\": \"IfNotPresent\",\n+   \"SecurityContext\": null,\n+   \"Stdin\": false,\n+   \"StdinOnce\": false,\n+   \"TTY\": false,\n+   \"TargetContainerName\": \"\"\n+  }\n+ ],\n  \"RestartPolicy\": \"Always\",\n  \"TerminationGracePeriodSeconds\": 30,\n  \"ActiveDeadlineSeconds\": null,\n"
- spec: {"containers": [{"name": "a", "image": "a:1", "resources": {"requests": {"cpu": "100m", "memory": "64Mi"}, "limits": {"cpu": "1", "memory": "128Mi"}}}]}
  subresource: ""
  patch: {"spec": {"containers": [{"name": "a", "image": "b:2"}]}}
  before: {"spec": {"ephemeralContainers": [{"name": "d", "image": "a:1"}]}}
  gives:
  - "generation 3"
  - "a b:2 IfNotPresent requests.cpu=100m requests.memory=64Mi limits.cpu=1 limits.memory=128Mi"
  - "d a:1 IfNotPresent"
  - "labels 0, annotations 0, finalizers 0"
