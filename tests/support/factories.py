import factory
from django.contrib.auth.models import Permission, User

from scores.models import Round, Source


class RoundFactory(factory.django.DjangoModelFactory):
    class Meta:
        model = Round

    source = Source.REPORTED
    table = "classic"
    winner = "player"
    hand = factory.LazyFunction(lambda: ["KH", "QC"])
    cards = factory.SelfAttribute("hand")


class StaffFactory(factory.django.DjangoModelFactory):
    class Meta:
        model = User
        skip_postgeneration_save = True

    username = factory.Sequence(lambda n: f"staff{n}")
    password = factory.django.Password("open sesame")
    is_staff = True

    @factory.post_generation
    def may(self, create, codenames):
        self.user_permissions.set(Permission.objects.filter(codename__in=codenames or []))
