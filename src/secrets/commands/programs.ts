// Where common programs take a password or key on their command line. Options whose own name tells, such as
// `--password` and `--api-key`, need no row. From each program's manual, as recalled on 2027-01-02.

export interface Usage {
  /** Programs' names, separated by spaces. */
  readonly programs: string;
  /** A word that must come before the secret, such as a subcommand. */
  readonly after?: RegExp;
  /** Options that take it as the next word, after `=`, or joined on. */
  readonly options?: string;
  /** Options that take it only joined on: `mysql -p shop` asks for the password, and opens `shop`. */
  readonly joined?: string;
  /** Which of the words after `after` it is, from 1, options aside. */
  readonly position?: number;
  /** What comes before the secret in that word, such as a user's name. Without it, there is none. */
  readonly lead?: RegExp;
}

const USER = /^[^:]*:/;

export const USAGES: readonly Usage[] = [
  // Registries and clouds
  {
    programs: "docker podman nerdctl buildah skopeo helm oras crane cosign regctl az oc cf fly argocd",
    after: /^login$/,
    options: "-p",
  },
  { programs: "skopeo podman buildah", options: "--creds --src-creds --dest-creds", lead: USER },
  { programs: "twine poetry uv flit hatch", after: /^(?:upload|publish)$/, options: "-p" },
  { programs: "nuget dotnet choco", after: /^push$/, options: "-k" },
  { programs: "gem", after: /^push$/, options: "--otp" },
  { programs: "doctl vercel", options: "-t" },
  { programs: "altool notarytool", options: "-p" },
  { programs: "cargo wandb vault bao snyk", after: /^(?:login|auth|unseal)$/, position: 1 },
  { programs: "ngrok", after: /^(?:add-)?(?:authtoken|api-key)$/, position: 1 },
  { programs: "bw", after: /^unlock$/, position: 1 },
  { programs: "bw", after: /^login$/, position: 2 },
  { programs: "cf", after: /^auth$/, position: 2 },
  { programs: "mc", after: /^set$/, position: 4 },

  // Databases and brokers
  {
    programs:
      "mysql mysqldump mysqladmin mysqlimport mysqlcheck mysqlshow mysqlsh mariadb mariadb-dump mycli",
    joined: "-p",
  },
  { programs: "redis-cli valkey-cli keydb-cli redis-benchmark", options: "-a --pass" },
  { programs: "redis-server valkey-server", options: "--requirepass --masterauth" },
  { programs: "redis-cli valkey-cli", after: /^(?:auth|requirepass)$/i, position: 1 },
  { programs: "mongo mongosh mongodump mongorestore mongoexport mongoimport mongostat", options: "-p" },
  { programs: "cqlsh cypher-shell influx beeline rabbitmqadmin", options: "-p" },
  { programs: "influx", options: "-t" },
  { programs: "sqlcmd bcp osql isql tsql mssql-cli mosquitto_pub mosquitto_sub", options: "-P" },
  { programs: "sqlplus expdp impdp rman", position: 1, lead: /^\w+\// },
  { programs: "mysqladmin nmcli", after: /^(?:password|wifi-sec\.psk)$/, position: 1 },
  { programs: "rabbitmqctl", after: /^(?:add_user|change_password|authenticate_user)$/, position: 2 },
  { programs: "etcdctl", options: "--user", lead: USER },

  // Logins to other machines
  { programs: "sshpass rdesktop evil-winrm", options: "-p" },
  { programs: "plink pscp psftp putty", options: "-pw" },
  { programs: "ipmitool", options: "-P" },
  { programs: "ldapsearch ldapadd ldapmodify ldapdelete ldapwhoami ldappasswd", options: "-w" },
  { programs: "snmpwalk snmpget snmpset", options: "-A -X" },
  { programs: "smbclient rpcclient", options: "-U --user", lead: /^[^%]*%/ },
  { programs: "lftp", options: "-u", lead: /^[^,]*,/ },
  { programs: "curl", options: "-u -U --user --proxy-user", lead: USER },
  { programs: "http https xh", options: "-a", lead: USER },
  { programs: "xfreerdp wlfreerdp", joined: "/p:" },
  { programs: "cmdkey", joined: "/pass:" },
  { programs: "net", after: /^user$/, position: 2 },
  { programs: "wpa_passphrase", position: 2 },
  { programs: "htpasswd mosquitto_passwd", after: /^-(?=\w*b)[^n]+$/, position: 3 },
  { programs: "htpasswd", after: /^-(?=\w*b)\w*n\w*$/, position: 2 },

  // Keys, keychains and archives
  { programs: "openssl", options: "-pass -passin -passout -password", lead: /^pass:/ },
  { programs: "openssl", after: /^(?:enc|aes[\w-]*|des3?)$/, options: "-k -K" },
  { programs: "openssl", after: /^passwd$/, position: 1 },
  { programs: "apksigner", options: "--ks-pass --key-pass", lead: /^pass:/ },
  {
    programs: "keytool jarsigner",
    options: "-storepass -keypass -srcstorepass -deststorepass -srckeypass -destkeypass -new",
  },
  { programs: "ssh-keygen", options: "-N -P" },
  { programs: "security", after: /^(?:unlock|create)-keychain$/, options: "-p" },
  { programs: "security", after: /^add-(?:generic|internet)-password$/, options: "-w" },
  { programs: "security", after: /^(?:import|export)$/, options: "-P" },
  { programs: "security", after: /^set-key-partition-list$/, options: "-k" },
  { programs: "signtool", options: "/p" },
  { programs: "zip unzip", options: "-P" },
  { programs: "7z 7za 7zz rar unrar", joined: "-p -hp" },
  { programs: "ConvertTo-SecureString", position: 1 },

  // Stores of secrets
  { programs: "gh", after: /^secret$/, options: "-b --body" },
  { programs: "aws", after: /^secretsmanager$/, options: "--secret-string" },
  { programs: "az", after: /^secret$/, options: "--value" },
];

/** Commands that read a secret from their input, as in `echo X | sudo -S`. */
export const READS_SECRET = new RegExp(
  `^(?:${[
    String.raw`sudo(?: -\w+)* (?:-[a-zA-Z]*S|--stdin)`,
    String.raw`(?:sudo )?(?:su|passwd|chpasswd|smbpasswd|kinit|cryptsetup|vncpasswd)(?![\w-])`,
    ".*(?:--(?:password|passphrase|token)-(?:stdin|fd)|--with-(?:token|api-key)|-pass(?:in)? stdin)",
    String.raw`(?:npx )?(?:gh|wrangler|docker|podman) secret (?:set|put|create)\b`,
  ].join("|")})`,
);
