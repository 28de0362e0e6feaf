class ModuleDocFragment:
    DOCUMENTATION = """
requirements: [Python 3.10 or later, "rollproof[kubernetes] 0.2.0 or later"]
notes:
  - The connection options are those of C(kubernetes.core). Each may come from C(K8S_AUTH_) and its name or
    alias in capitals, such as E(K8S_AUTH_API_KEY).
options:
  kubeconfig:
    description:
      - The path of a kubeconfig on the managed node, or its contents as a dictionary.
      - The default is E(KUBECONFIG), C(~/.kube/config), or else the pod's service account.
    type: raw
    aliases: [kubeconfig_path]
  context:
    description: The kubeconfig's context. The default is the current one. A spec that names one needs it.
    type: str
    aliases: [kube_context]
  host:
    description: The API server's URL. Without O(kubeconfig) or O(context), no kubeconfig is read.
    type: str
  api_key:
    description: A bearer token.
    type: str
  username:
    description: The user for basic authentication.
    type: str
  password:
    description: The password for basic authentication.
    type: str
  validate_certs:
    description: Whether to verify the server's certificate. It is, unless the kubeconfig says otherwise.
    type: bool
    aliases: [verify_ssl]
  ca_cert:
    description: The authority of the server's certificate.
    type: path
    aliases: [ssl_ca_cert]
  client_cert:
    description: A client certificate.
    type: path
    aliases: [cert_file]
  client_key:
    description: The client certificate's key.
    type: path
    aliases: [key_file]
  proxy:
    description: The URL of an HTTP proxy.
    type: str
  impersonate_user:
    description: The user to impersonate.
    type: str
"""
