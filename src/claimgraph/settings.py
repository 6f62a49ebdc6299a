"""Settings: environment variables first, then `config.yaml` in the home folder."""

import getpass
import os
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Any, Literal, Self

import platformdirs
import yaml
from pydantic import AfterValidator, Field, SecretStr, ValidationError, model_validator
from pydantic_settings import BaseSettings, PydanticBaseSettingsSource, SettingsConfigDict

from claimgraph.domain.base import ShortText
from claimgraph.domain.errors import InvalidConfig, describe

DEFAULT_EMBEDDING_MODEL = "Xenova/all-MiniLM-L6-v2"


def _starting_with(*schemes: str) -> AfterValidator:
    def check(url: str) -> str:
        if url.partition("://")[0] not in schemes or not url.partition("://")[2]:
            raise ValueError("must begin with " + " or ".join(f"{s}://" for s in schemes))
        return url

    return AfterValidator(check)


def _default_home() -> Path:
    return platformdirs.user_data_path("claimgraph", appauthor=False)


def _default_actor() -> str:
    try:
        return f"local:{getpass.getuser()}"
    except (KeyError, OSError):  # A container's user may have no name.
        return "local:operator"


Folder = Annotated[Path, AfterValidator(lambda path: path.expanduser().resolve())]
HttpUrl = Annotated[str, _starting_with("http", "https")]
BoltUrl = Annotated[
    str, _starting_with("bolt", "bolt+s", "bolt+ssc", "neo4j", "neo4j+s", "neo4j+ssc")
]


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="CLAIMGRAPH_", env_ignore_empty=True, extra="forbid", frozen=True
    )

    home: Folder = Field(
        default_factory=_default_home,
        description="All of a user's state: config, blobs and the managed database.",
    )
    cache: Folder = Field(
        default_factory=lambda: platformdirs.user_cache_path("claimgraph", appauthor=False),
        description="Downloads: Neo4j, Java and the embedding model. All homes share it.",
    )
    offline: bool = Field(
        False,
        description="No look-ups, URL fetches or downloads. A model that is set is still used.",
    )
    actor: ShortText = Field(
        default_factory=_default_actor, description="Who is recorded as making each change."
    )

    neo4j_uri: BoltUrl | None = Field(
        None, description="Use this server, cluster or Aura instance instead of the managed one."
    )
    neo4j_user: str = Field("neo4j", description="The user on that server.")
    neo4j_password: SecretStr = Field(SecretStr(""), description="That user's password.")
    neo4j_database: str | None = Field(
        None, description="The database on that server, if not the user's home database."
    )
    blob_url: str | None = Field(
        None, description="A folder or fsspec URL for source bytes, if not in the home folder."
    )

    contact: ShortText | None = Field(
        None, description="Your email address or URL, which catalogues ask for with each look-up."
    )
    wikidata_url: HttpUrl = Field(
        "https://www.wikidata.org/w/api.php", description="The API of Wikidata, or of a Wikibase."
    )
    numista_url: HttpUrl = Field("https://api.numista.com/v3", description="Numista's API.")
    numista_api_key: SecretStr | None = Field(None, description="Without it, Numista is not asked.")
    nomisma_url: HttpUrl = Field("https://nomisma.org", description="Where Nomisma's concepts are.")
    github_url: HttpUrl = Field(
        "https://api.github.com", description="The API of GitHub, or of GitHub Enterprise."
    )
    github_token: SecretStr | None = Field(None, description="Raises GitHub's limit on calls.")

    embedding_model: str = Field(
        DEFAULT_EMBEDDING_MODEL,
        description="A Hugging Face repository or a folder with a sentence encoder in ONNX form.",
    )
    anthropic_api_key: SecretStr | None = Field(
        None,
        validation_alias="anthropic_api_key",
        description="Extract and answer with Claude.",
    )
    anthropic_base_url: HttpUrl | None = Field(
        None,
        validation_alias="anthropic_base_url",
        description="Send Claude's requests here instead of to Anthropic.",
    )
    llm_url: HttpUrl | None = Field(
        None, description="Extract and answer with this OpenAI-compatible server instead."
    )
    llm_model: str | None = Field(
        None, description="The model to ask for: required with `llm_url`, optional with Claude."
    )
    llm_api_key: SecretStr | None = Field(None, description="The key for `llm_url`, if any.")
    llm_concurrency: int = Field(4, ge=1, le=64, description="Model calls in flight at once.")
    llm_input_price: float | None = Field(
        None, ge=0, description="Dollars per million input tokens, to price the estimate."
    )
    llm_output_price: float | None = Field(
        None, ge=0, description="Dollars per million output tokens, to price the estimate."
    )
    conflict_judge: Literal["auto", "rules", "nli"] = Field(
        "auto",
        description="What reads the pairs that the rules leave open: the language model if one is "
        "set (`auto`), nothing (`rules`), or a local entailment model (`nli`).",
    )
    nli_model: str = Field(
        "cross-encoder/nli-deberta-v3-xsmall",
        description="That model: a Hugging Face repository or a folder, in ONNX form.",
    )
    context_fingerprints: bool = Field(
        False, description="Stamp new claims with a digest of all that is believed: a scan a run."
    )
    confirm_calls: int = Field(
        50, ge=0, description="Ask before an extraction that needs more model calls than this."
    )
    refetch_floors: dict[str, Annotated[int, Field(ge=0)]] = Field(
        {}, description="By source type, the seconds before `corpus refresh` fetches a URL again."
    )

    @model_validator(mode="after")
    def _check_model(self) -> Self:
        if self.llm_url and not self.llm_model:
            raise ValueError("llm_model: must be set together with llm_url")
        return self

    @classmethod
    def settings_customise_sources(
        cls,
        settings_cls: type[BaseSettings],
        init_settings: PydanticBaseSettingsSource,
        env_settings: PydanticBaseSettingsSource,
        dotenv_settings: PydanticBaseSettingsSource,
        file_secret_settings: PydanticBaseSettingsSource,
    ) -> tuple[PydanticBaseSettingsSource, ...]:
        # The file's values arrive as arguments, and the environment overrides them.
        return env_settings, init_settings

    @property
    def pair_judge(self) -> Literal["model", "nli"] | None:
        if self.conflict_judge == "auto":
            return "model" if self.llm_url or self.anthropic_api_key else None
        return "nli" if self.conflict_judge == "nli" else None

    @property
    def store_folder(self) -> Path:
        return self.home / "stores" / "default"


def config_path() -> Path:
    return Path(os.environ.get("CLAIMGRAPH_HOME") or _default_home()).expanduser() / "config.yaml"


def unknown_variables(names: Iterable[str]) -> list[str]:
    """The CLAIMGRAPH_* variables that set nothing, as a misspelt one does."""
    known = {f"CLAIMGRAPH_{name.upper()}" for name in Settings.model_fields}
    return sorted(name for name in names if name.startswith("CLAIMGRAPH_") and name not in known)


def load_settings() -> Settings:
    """Read and check the settings, or raise `InvalidConfig` naming each wrong one."""
    path = config_path()
    try:
        values: Any = (yaml.safe_load(path.read_bytes()) if path.exists() else None) or {}
    except yaml.MarkedYAMLError as error:
        # The error's own text quotes the line, which may hold a password.
        line = f" at line {error.problem_mark.line + 1}" if error.problem_mark else ""
        raise InvalidConfig(f"{path} is not valid YAML{line}: {error.problem}.") from None
    except (OSError, ValueError, yaml.YAMLError) as error:
        raise InvalidConfig(f"{path} cannot be read as YAML: {error}") from None
    if not isinstance(values, dict):
        raise InvalidConfig(f"{path} must hold `name: value` lines.")
    try:
        return Settings(**{str(name): value for name, value in values.items()})
    except ValidationError as error:
        raise InvalidConfig(
            f"Invalid settings: {describe(error)}.",
            f"They come from CLAIMGRAPH_* variables and {path}.",
        ) from None
